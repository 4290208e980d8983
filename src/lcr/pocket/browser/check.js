// Runs before anything is drawn, and on any browser: so it is no module, and in the syntax of 2009.

// WebAssembly with one `try` in it, which Pyodide cannot do without.
var sample = [
	0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11,
];
var isNewEnough =
	"BroadcastChannel" in window &&
	"WebAssembly" in window &&
	WebAssembly.validate(new Uint8Array(sample));
var root = document.documentElement;
if (location.protocol === "file:") root.className = "stopped no-host";
else if (!isNewEnough) root.className = "stopped too-old";
else if (/[?&]table=/.test(location.search)) root.className = "passing";

// Then the page itself comes, in the language that was chosen here or else the browser's.
var script = document.scripts[0];
var known = String(script.getAttribute("data-languages")).split(" ");
var chosen = (/[?&]language=(\w+)/.exec(location.search) || [])[1];
try {
	if (chosen) localStorage.setItem("language", chosen);
	chosen = localStorage.getItem("language") || "";
} catch (_) {} // with no storage, the address alone has it
var wishes = [chosen].concat(navigator.languages || [], "en");
var tag = "";
while (known.indexOf(tag) < 0) tag = String(wishes.shift()).split("-")[0];
document.write('<script src="', script.src, "/../../../languages/", tag, '.js"></script>');

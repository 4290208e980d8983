// The only script in index.html. It checks that the game can run here, picks a language, and loads
// the script that writes the front page in that language. It must also run on browsers that are too
// old for the game, so it is a classic script in ES5 syntax.

// A tiny WebAssembly module that contains a `try` instruction. Pyodide needs WebAssembly's exception
// handling, so a browser that rejects this module cannot run the game.
var sample = [
	0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11, 11,
];
var isNewEnough =
	"BroadcastChannel" in window &&
	"WebAssembly" in window &&
	WebAssembly.validate(new Uint8Array(sample));

// These classes tell the stylesheets what to show. `stopped` means that the game cannot run, either
// because it was opened as a local file (`no-host`) or because the browser is `too-old`. `passing`
// hides the front page when the URL names a table, whose page is about to replace it.
var root = document.documentElement;
if (location.protocol === "file:") root.className = "stopped no-host";
else if (!isNewEnough) root.className = "stopped too-old";
else if (/[?&]table=/.test(location.search)) root.className = "passing";

// The language is the one that the player last chose, or else the browser's first supported one, or
// else English.
var script = document.scripts[0];
var known = String(script.getAttribute("data-languages")).split(" ");
var chosen = (/[?&]language=(\w+)/.exec(location.search) || [])[1];
try {
	if (chosen) localStorage.setItem("language", chosen);
	chosen = localStorage.getItem("language") || "";
} catch (_) {
	// If storage is blocked, the chosen language lasts only as long as it is in the URL.
}
var wishes = [chosen].concat(navigator.languages || [], "en");
var tag = "";
while (known.indexOf(tag) < 0) tag = String(wishes.shift()).split("-")[0];
document.write('<script src="', script.src, "/../../../languages/", tag, '.js"></script>');

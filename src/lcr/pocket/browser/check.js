// The script that build.py writes into index.html. It checks that the game can run here, loads the
// front page in the player's language, and says so when a download fails or stalls. It is inline,
// because no other file can be relied on to arrive. It must also run on browsers that are too old
// for the game, so it is a classic script in ES5 syntax.

/** How long the downloads may be silent before the player is told. */
var PATIENCE_MS = 20000;

var isFile = location.protocol === "file:";

/** Returns the language that the player last chose, or else the browser's first supported one, or
 * else English. */
function pickLanguage() {
	var chosen = (/[?&]language=(\w+)/.exec(location.search) || [])[1];
	try {
		if (chosen) localStorage.setItem("language", chosen);
		chosen = localStorage.getItem("language") || "";
	} catch (_) {
		// If storage is blocked, the chosen language lasts only as long as it is in the URL.
	}
	var wishes = [chosen].concat(navigator.languages || [], "en");
	var tag = "";
	while (Object.keys(SENTENCES).indexOf(tag) < 0) tag = String(wishes.shift()).split("-")[0];
	return tag;
}

var language = pickLanguage();

/** Tests for the newest features that Pyodide needs. worker.js and python.js catch the rest. */
function isNewEnough() {
	// This is (module (func (param externref) try catch_all end)). Chrome has had WebAssembly's
	// exceptions since version 95, and its reference types since 96.
	var sample = [
		0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 111, 0, 3, 2, 1, 0, 10, 8, 1, 6, 0, 6, 64, 25, 11,
		11,
	];
	return (
		"BroadcastChannel" in window &&
		"WebAssembly" in window &&
		WebAssembly.validate(new Uint8Array(sample))
	);
}

var notice = document.createElement("div");
var hasFailed = false;
var patience = 0;
/** The downloads that have not ended: the page and its files, and the worker's fetching of Python.
 * @type {EventTarget[]} */
var awaited = [];

/** @param {boolean} isShown */
function showPage(isShown) {
	document.documentElement.style.cssText = isShown ? "" : "visibility:hidden;background:#16122e";
}

/** Shows a notice over the page. It is styled here, because the stylesheets may be what is missing.
 * @param {string} reason A catalogue key. @param {boolean} canRetry */
function showNotice(reason, canRetry) {
	notice.innerHTML = '<p role="alert"></p><button type="button"></button>';
	notice.lang = language;
	notice.style.cssText =
		"position:fixed;top:0;left:0;right:0;z-index:99;visibility:visible;padding:1em;" +
		"background:#40386f;color:#fff9ec;font:1.1rem/1.35 system-ui,sans-serif;text-align:center";
	var text = notice.getElementsByTagName("p")[0];
	text.textContent = SENTENCES[language][reason];
	text.style.margin = "0";
	var button = notice.getElementsByTagName("button")[0];
	button.textContent = SENTENCES[language]["pocket.try_again"];
	button.style.cssText =
		"margin-top:1em;padding:.7em 1.5em;border:0;border-radius:.8em;" +
		"background:#ffd45c;color:#1b1638;font:inherit;font-weight:bold";
	button.hidden = !canRetry;
	button.onclick = location.reload.bind(location);
	document.documentElement.appendChild(notice);
	// While a stylesheet is on its way, Safari draws nothing unless a script asks for the layout.
	notice.getBoundingClientRect();
}

/** Shows the notice in place of a page that cannot work.
 * @param {string} reason @param {boolean} canRetry */
function fail(reason, canRetry) {
	hasFailed = true;
	clearTimeout(patience);
	showPage(false);
	showNotice(reason, canRetry);
}

/** Withdraws any warning, and starts the wait for the next one. A warning cancels nothing, because
 * a very slow download can look the same as one that has stopped. */
function noteProgress() {
	if (hasFailed) return;
	if (notice.parentNode) notice.parentNode.removeChild(notice);
	clearTimeout(patience);
	if (awaited.length) patience = setTimeout(showNotice, PATIENCE_MS, "pocket.stalled", true);
}

/** @param {EventTarget} download @param {boolean} isAwaited */
function setAwaited(download, isAwaited) {
	var index = awaited.indexOf(download);
	if (index >= 0) awaited.splice(index, 1);
	if (isAwaited) awaited.push(download);
	noteProgress();
}

/** Watches the downloads of elements or requests.
 * @param {ArrayLike<EventTarget>} files @param {() => void} [then] It runs once all have arrived. */
function awaitFiles(files, then) {
	var left = files.length;
	[].forEach.call(files, function (/** @type {HTMLElement} */ file) {
		setAwaited(file, true);
		file.onload = function () {
			setAwaited(file, false);
			if (--left === 0 && then && !hasFailed) then();
		};
		file.onerror = function () {
			if (!hasFailed) fail("pocket.not_loaded", true);
		};
	});
}

/** Replaces the document. That removes all of its event listeners, but leaves any worker alive.
 * @param {string} html */
function writePage(html) {
	document.open();
	document.write(html);
	document.close();
	// The old page's files no longer matter, and may never report that they have arrived.
	awaited = awaited.filter(function (download) {
		return !(download instanceof Element);
	});
}

/** Browsers refuse a script that has the wrong MIME type, but do not tell the page why. So this asks
 * for a small one, and must end before the front page's Content-Security-Policy forbids that. */
function checkScriptType() {
	var request = new XMLHttpRequest();
	request.open("GET", GAME.concat("pocket/browser/built.js"));
	request.addEventListener("load", function () {
		// HTML is a host's page about a missing file, and not a script of the wrong type.
		var isWrong = !/script|html/i.test(this.getResponseHeader("Content-Type") || "");
		if (this.status === 200 && isWrong) fail("pocket.wrong_type", false);
	});
	request.send();
	return request;
}

function writeFrontPage() {
	writePage(FRONT_PAGE);
	// These classes tell the stylesheets what to show. `stopped` means that the game cannot run,
	// either because it was opened as a local file (`no-host`) or because the browser is `too-old`.
	// `passing` hides the front page when the URL names a table, whose page is about to replace it.
	var root = document.documentElement;
	if (isFile) root.className = "stopped no-host";
	else if (!isNewEnough()) root.className = "stopped too-old";
	else if (/[?&]table=/.test(location.search)) root.className = "passing";
	// The page is hidden until it has its styles and its buttons work.
	showPage(false);
	var needed = /stopped/.test(root.className) ? "[rel=stylesheet]" : "[rel=stylesheet], script";
	awaitFiles(document.querySelectorAll(needed), showPage.bind(null, true));
}

/** The front page replaces index.html only after that has loaded. If it did so sooner, browsers
 * would draw no notice while a file is stalled, and Firefox would seem to be loading for ever. */
function loadFrontPage() {
	var script = document.createElement("script");
	script.src = GAME.concat("languages/", language, ".js");
	document.head.appendChild(script);
	awaitFiles(isFile ? [script] : [script, checkScriptType()], writeFrontPage);
	// Each module that a script imports counts as progress.
	if (isNewEnough()) new PerformanceObserver(noteProgress).observe({ entryTypes: ["resource"] });
}

showPage(false);
// A host may serve this page as /lcr, from where relative URLs miss the folder /lcr/. The address is
// corrected, and reloaded so that the service worker can take charge of it. That happens only once,
// because some hosts redirect straight back.
var isOutside = !/\/(index|.*\.html?)?$/.test(location.pathname);
if (isOutside) history.replaceState(null, "", location.href.replace(/[?#]|$/, "/index.html$&"));
if (isOutside && performance.navigation.type !== performance.navigation.TYPE_RELOAD) {
	location.reload();
} else {
	setAwaited(window, true);
	addEventListener("load", function () {
		setAwaited(window, false);
		setTimeout(loadFrontPage);
	});
}

// The pocket edition's entry script. It starts Python, and sets up the pieces that the edition adds
// to the front page. The front page always loads first, even when the URL names a table.
import { $ } from "../../../page/lib/dom.js";
import { cacheForOffline, switchToUpdate } from "../offline.js";
import { callPython, listeners } from "../python.js";
import { codeIn, interceptTableLinks, reloadOnBackOrForward, showTable } from "../route.js";
import { offerInstall } from "./about.js";
import { showProgress } from "./progress.js";
import { showStartup } from "./starting.js";
import { warnOfStorage } from "./storage.js";

function start() {
	listeners.progress = showProgress;
	const isFront = codeIn(location.href) === null;
	const started = Promise.resolve(isFront && switchToUpdate()).then(() => callPython("start"));
	// The service worker is installed only after Python has started. It then finds Python's files in
	// the browser's HTTP cache, and does not download them a second time.
	const worksOffline = started.then(cacheForOffline, () => false);
	if (isFront) {
		showStartup(started, worksOffline);
		warnOfStorage();
		offerInstall();
		// Chrome may have made its offer before this script ran. A new link makes it offer again.
		document.head.append($("[rel=manifest]", document));
		interceptTableLinks();
		reloadOnBackOrForward();
	} else {
		setTimeout(showTable); // The front page finishes loading first.
	}
}

// check.js sets this class if the game cannot run in this browser or from this URL.
if (!document.documentElement.matches(".stopped")) start();

// What the pocket edition adds to the front page: starting Python, and saying how that goes.
import { $, offer, write } from "../../page/lib/dom.js";
import { say } from "../../page/lib/words.js";
import { storageTrouble } from "./keeping.js";
import { keepOffline, takeUpdate } from "./offline.js";
import { callPython, listeners } from "./python.js";
import { codeIn, followHistory, goToTable, showTable } from "./route.js";

// Starting takes about as long as a quick download, and cannot tell how far it has come.
const DOWNLOAD_SHARE = 0.8;

/** @param {Promise<unknown>} started @param {Promise<boolean>} offline */
function startFront(started, offline) {
	const [status, bar, again] = [$("#starting p"), $("#starting progress"), $("#again")];
	const [storage, install] = [$("#storage"), $("#install")];
	storageTrouble().then((reason) => offer(storage, reason));
	again.onclick = () => location.reload();
	started.then(
		async () => {
			write(status, say((await offline) ? "pocket.ready_offline" : "pocket.ready_online"));
			bar.style.visibility = "hidden";
		},
		({ message }) => {
			document.documentElement.classList.add("stopped");
			[status.className, bar.hidden, again.hidden] = ["reason", true, false];
			write(status, message);
		},
	);
	$("#recent").addEventListener("click", (event) => {
		const link = /** @type {Element} */ (event.target).closest("a");
		if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
		event.preventDefault();
		goToTable(link.href);
	});
	followHistory();
	addEventListener("beforeinstallprompt", (event) => {
		event.preventDefault();
		install.hidden = false;
		install.onclick = () => {
			install.hidden = true; // each offer is good once
			/** @type {Event & {prompt(): void}} */ (event).prompt();
		};
	});
}

function start() {
	listeners.progress = (share) =>
		document.querySelector("progress")?.setAttribute("value", String(DOWNLOAD_SHARE * share));
	const isFront = codeIn(location.href) === null;
	const started = Promise.resolve(isFront && takeUpdate()).then(() => callPython("start"));
	// Only afterwards, so that the files come from the browser's cache and not twice from the host.
	const offline = started.then(keepOffline, () => false);
	if (isFront) startFront(started, offline);
	else addEventListener("load", () => setTimeout(showTable)); // or Firefox never ends that load
}

if (!document.documentElement.matches(".stopped")) start();

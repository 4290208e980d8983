// The page's side of service-worker.js: caching the game for offline use, and switching to updates.

const TRIES = 4;
const PAUSE_MS = 300;

/** Installs the service worker, and resolves to whether the game can now start without a network.
 * It cannot on plain http, where browsers provide no service workers. */
export async function cacheForOffline() {
	const registration = await navigator.serviceWorker?.register("service-worker.js").catch(() => {});
	const worker =
		navigator.serviceWorker?.controller ??
		registration?.active ??
		registration?.waiting ??
		registration?.installing;
	while (worker && !["activated", "redundant"].includes(worker.state)) {
		await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
	}
	if (worker?.state !== "activated") return false;
	const { port1, port2 } = new MessageChannel();
	worker.postMessage("check", [port2]);
	return new Promise((resolve) => {
		port1.onmessage = ({ data }) => resolve(data);
	});
}

/** Reloads into a new version, if one has been downloaded and no other tab has the game open.
 *
 * A browser activates a new service worker only once the old one has no requests in progress. So
 * when an update is waiting, this resolves after a pause, and the caller must not start downloading
 * Python until then. */
export async function switchToUpdate() {
	const waiting = (await navigator.serviceWorker?.getRegistration("./").catch(() => {}))?.waiting;
	if (!waiting) return;
	// The new service worker deletes the old version's files, so the page must reload. The exception
	// is a page that has already opened a table, which gives the body the class `host`. That page has
	// loaded everything it needs, and a reload would interrupt the players.
	navigator.serviceWorker.oncontrollerchange = () =>
		document.body.matches(".host") || location.reload();
	for (let tries = 0; tries < TRIES; tries++) {
		// The request is repeated because, just after a navigation, the service worker may still count
		// the previous page as a second tab and refuse.
		waiting.postMessage("take over");
		await new Promise((waited) => setTimeout(waited, PAUSE_MS));
	}
}

// The page's dealings with service-worker.js: keeping the game for offline, and updating it.

const TRIES = 4;
const PAUSE_MS = 300;

/** Whether the game now starts without a network. Plain http has no service workers. */
export async function keepOffline() {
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

/** Begin again in a new version, if one has been fetched and no other tab is using this one. The
 * browser changes over only once the old has nothing to do, so this keeps quiet for a moment. */
export async function takeUpdate() {
	const waiting = (await navigator.serviceWorker?.getRegistration("./").catch(() => {}))?.waiting;
	if (!waiting) return;
	// Only a page that is already at a table has all that it needs of the old one.
	navigator.serviceWorker.oncontrollerchange = () =>
		document.body.matches(".host") || location.reload();
	for (let tries = 0; tries < TRIES; tries++) {
		waiting.postMessage("take over"); // the page that led here may still have counted as a tab
		await new Promise((waited) => setTimeout(waited, PAUSE_MS));
	}
}

// The service worker caches one complete version of the game, and serves it with or without a
// network. build.py prepends the constants `VERSION` and `FILES`, which built.d.ts describes.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${VERSION}`;
const FRONT = `${scope}index.html`;

/** Downloads every file of this version into its cache. It throws if any file is missing or has the
 * wrong hash. The installation then fails, and the browser goes on using the previous version. */
async function cacheAllFiles() {
	if (await caches.match(FRONT, { cacheName: CACHE })) return;
	// index.html is checked for the version's name instead of a hash, because some web hosts insert
	// their own markup into HTML. Only its text is cached, because some hosts redirect this URL, and
	// browsers refuse to open a page from a cached response that was redirected.
	const front = await (await fetch(FRONT, { cache: "reload" })).text();
	if (!front.includes(VERSION)) throw new Error("The host is serving another version");
	const cache = await caches.open(CACHE);
	await Promise.all(
		Object.entries(FILES).map(async ([file, integrity]) => {
			// A folder's name contains a hash of its content, so a file in a folder never changes, and
			// a copy from any cache will do. A top-level file must be downloaded again.
			const immutable = file.includes("/");
			const kept = immutable && (await caches.match(file));
			const fetching = { integrity, cache: immutable ? "default" : "reload" };
			await cache.put(file, kept || (await fetch(file, /** @type {RequestInit} */ (fetching))));
		}),
	);
	// index.html is stored last, so finding it in the cache proves that every other file is there.
	await cache.put(FRONT, new Response(front, { headers: { "Content-Type": "text/html" } }));
}

/** Deletes the caches of older versions, and takes control of the open pages. Caches are listed in
 * order of creation. Any that come after this version's belong to a newer version that is being
 * installed, so they are kept. */
async function activate() {
	for (const name of await caches.keys()) {
		if (name === CACHE) break;
		if (name.startsWith(`${scope} `)) await caches.delete(name);
	}
	await worker.clients.claim();
}

/** Activates this waiting version if only one tab has the game open. Only the front page asks for
 * this, so that tab is not playing a round. Any other tab might be. */
async function takeOver() {
	const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
	if (tabs.filter(({ url }) => isGame(url)).length === 1) await worker.skipWaiting();
}

/** Tells whether a URL is the game's page, ignoring its query and hash. @param {string} address */
const isGame = (address) => [scope, FRONT].includes(address.split(/[?#]/)[0]);

/** Answers a request from the cache, or else from the network. @param {Request} request */
async function answer(request) {
	const kept = await caches.match(isGame(request.url) ? FRONT : request, {
		cacheName: CACHE,
		ignoreVary: true,
	});
	if (!kept) return fetch(request);
	const range = request.headers.get("Range")?.match(/^bytes=(\d+)-(\d*)$/);
	if (!range) return kept;
	// Safari plays a video only if its Range requests are answered with exactly those bytes.
	const whole = await kept.blob();
	const [first, last] = [Number(range[1]), Math.min(Number(range[2] || Infinity), whole.size - 1)];
	const headers = { "Content-Range": `bytes ${first}-${last}/${whole.size}` };
	return new Response(whole.slice(first, last + 1, whole.type), { status: 206, headers });
}

/** Refills the cache if the browser has deleted it, and tells the page whether it is now complete.
 * @param {MessagePort} page */
const check = (page) =>
	cacheAllFiles().then(
		() => page.postMessage(true),
		() => page.postMessage(false),
	);

worker.addEventListener("install", (event) => event.waitUntil(cacheAllFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) =>
	event.waitUntil(event.data === "check" ? check(event.ports[0]) : takeOver()),
);

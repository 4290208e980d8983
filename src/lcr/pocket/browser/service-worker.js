// Keeps one whole version of the game, and serves it with or without a network. build.py puts
// `VERSION` and `FILES`, with their hashes, in front of this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${VERSION}`;
const FRONT = `${scope}index.html`;

/** A file that is missing or altered fails the whole, and the old version carries on. */
async function keep() {
	if (await caches.match(FRONT, { cacheName: CACHE })) return;
	// A host may add to a page or redirect to it, so this has no hash, and only its text is kept.
	const front = await (await fetch(FRONT, { cache: "reload" })).text();
	if (!front.includes(VERSION)) throw new Error("Another version is up");
	const cache = await caches.open(CACHE);
	await Promise.all(
		Object.entries(FILES).map(async ([file, integrity]) => {
			const lasting = file.includes("/"); // a folder's name stands for all that is in it
			const kept = lasting && (await caches.match(file));
			const fetching = { integrity, cache: lasting ? "default" : "reload" };
			await cache.put(file, kept || (await fetch(file, /** @type {RequestInit} */ (fetching))));
		}),
	);
	// Last, as the sign that all is there.
	await cache.put(FRONT, new Response(front, { headers: { "Content-Type": "text/html" } }));
}

/** Caches are listed oldest first, and a later one is that of a version on its way. */
async function activate() {
	for (const name of await caches.keys()) {
		if (name === CACHE) break;
		if (name.startsWith(`${scope} `)) await caches.delete(name);
	}
	await worker.clients.claim();
}

/** Only a front page asks, so no round is interrupted unless another tab has one. */
async function takeOver() {
	const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
	if (tabs.filter(({ url }) => isGame(url)).length === 1) await worker.skipWaiting();
}

/** @param {string} address */
const isGame = (address) => [scope, FRONT].includes(address.split(/[?#]/)[0]);

/** @param {Request} request */
async function answer(request) {
	const kept = await caches.match(isGame(request.url) ? FRONT : request, {
		cacheName: CACHE,
		ignoreVary: true,
	});
	if (!kept) return fetch(request);
	const range = request.headers.get("Range")?.match(/^bytes=(\d+)-(\d*)$/);
	if (!range) return kept;
	// Safari plays a video only if it comes in the parts that it asks for.
	const whole = await kept.blob();
	const [first, last] = [Number(range[1]), Math.min(Number(range[2] || Infinity), whole.size - 1)];
	const headers = { "Content-Range": `bytes ${first}-${last}/${whole.size}` };
	return new Response(whole.slice(first, last + 1, whole.type), { status: 206, headers });
}

/** Fetches whatever has gone from the cache, and answers whether all is there.
 * @param {MessagePort} page */
const check = (page) =>
	keep().then(
		() => page.postMessage(true),
		() => page.postMessage(false),
	);

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) =>
	event.waitUntil(event.data === "check" ? check(event.ports[0]) : takeOver()),
);

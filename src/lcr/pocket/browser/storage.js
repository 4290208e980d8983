// The tables in IndexedDB. Each is a head and its SQLite file, in blocks that are keyed by the
// table's code and their offset. A head is storage.py's `Label`, and a count of its saves.

/** @typedef {{code: number, saves: number, size: number, at: number, expires: number | null,
 *   name: string, players: string[]}} Head */
/** @typedef {{heads: IDBObjectStore, blocks: IDBObjectStore}} Stores */

// One host can have several editions, which may be of different versions.
const NAME = `lcr ${new URL("../../..", import.meta.url).pathname}`;
const SPARE_BLOCKS = 16;
const DAY_MS = 86_400_000;
const NO_TABLE = 0;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});

/** Done once all of `work` is on the disk. It opens the database each time, because a browser may
 * close it for good while a phone sleeps.
 * @template T @param {(stores: Stores) => Promise<T>} work */
async function transact(work) {
	const opening = indexedDB.open(NAME, 1);
	opening.onupgradeneeded = () => {
		opening.result.createObjectStore("heads", { keyPath: "code", autoIncrement: true });
		opening.result.createObjectStore("blocks");
	};
	const database = await resultOf(opening);
	const all = database.transaction(["heads", "blocks"], "readwrite", { durability: "strict" });
	database.close(); // as soon as that has ended
	const ended = new Promise((resolve, reject) => {
		all.oncomplete = resolve;
		all.onabort = () => reject(all.error);
	});
	const working = work({ heads: all.objectStore("heads"), blocks: all.objectStore("blocks") });
	working.catch(() => all.error || all.abort());
	return (await Promise.all([working, ended]))[0];
}

/** @param {number} code */
const blocksOf = (code) => IDBKeyRange.bound([code, 0], [code, Infinity]);

/** @param {Stores} stores @param {number} code */
function erase({ heads, blocks }, code) {
	heads.delete(code);
	blocks.delete(blocksOf(code));
}

/** The latest first. Those that have expired are erased. */
export const listTables = () =>
	transact(async (stores) => {
		/** @type {Head[]} */
		const all = await resultOf(stores.heads.getAll());
		const expired = all.filter(({ expires }) => expires && expires < Date.now());
		for (const { code } of expired) erase(stores, code);
		const tables = all.filter((head) => head.size && !expired.includes(head));
		return tables.sort((one, other) => other.at - one.at || other.code - one.code);
	});

/** Throws unless there is room for a megabyte, which is some 3,000 rolls. A browser's own estimate
 * of its room is vague on purpose. */
export const tryStorage = () =>
	transact(async ({ blocks }) => {
		const noise = () => crypto.getRandomValues(new Uint8Array(65536)); // which cannot be compressed
		blocks.put(Array.from({ length: SPARE_BLOCKS }, noise), [NO_TABLE, 0]);
	}).then(() => transact(async (stores) => erase(stores, NO_TABLE)));

/** The code for a new table, whose file is empty until Python has entered it. */
export const addTable = () =>
	transact(async ({ heads }) =>
		Number(await resultOf(heads.add({ size: 0, saves: 0, expires: Date.now() + DAY_MS }))),
	);

/** Take a table from any other tab, and give its `StoredFile` for storage.py. Taking writes
 * nothing, so a table can be read, downloaded and deleted on a device that is full.
 * @param {number} code @param {() => void} onTaken For when a later tab takes it from this one. */
export function takeTable(code, onTaken) {
	const [tabs, since] = [new BroadcastChannel(`${NAME} ${code}`), Date.now()];
	let taken = false;
	/** As this tab last left it. @type {number | undefined} */
	let saves;

	function giveWay() {
		if (!taken) onTaken();
		taken = true;
		return "pocket.taken";
	}

	tabs.onmessage = ({ data }) => data >= since && giveWay();
	tabs.postMessage(since);

	/** Checked within the transaction, so a tab that slept through the news still cannot write.
	 * @template T @param {string} failure @param {(stores: Stores, head: Head) => Promise<T>} work */
	const ifHeld = (failure, work) =>
		transact(async (stores) => {
			const head = await resultOf(stores.heads.get(code));
			if (!head) return "pocket.no_such_table";
			saves ??= head.saves;
			return taken || head.saves !== saves ? giveWay() : work(stores, head);
		}).catch(() => failure);

	return {
		read: () =>
			ifHeld("pocket.no_storage", async ({ blocks }, { size }) => {
				const [keys, all] = await Promise.all([
					resultOf(blocks.getAllKeys(blocksOf(code))),
					resultOf(blocks.getAll(blocksOf(code))),
				]);
				const file = new Uint8Array(size);
				for (const [n, [, offset]] of /** @type {number[][]} */ (keys).entries()) {
					if (offset < size) file.set(all[n], offset);
				}
				return file;
			}),
		/** @param {{toJs(): [number, Uint8Array][]}} changed @param {string} label */
		async write(changed, label) {
			const outcome = await ifHeld("pocket.not_saved", async ({ heads, blocks }, head) => {
				for (const [offset, block] of changed.toJs()) blocks.put(block, [code, offset]);
				heads.put({ ...head, ...JSON.parse(label), saves: head.saves + 1 });
				return head.saves + 1;
			});
			if (typeof outcome === "string") return outcome;
			saves = outcome;
		},
		erase: () => ifHeld("pocket.not_saved", async (stores) => erase(stores, code)),
	};
}

// Storing tables in IndexedDB, which has two object stores:
//
// - `blocks` has each table's SQLite file, in pieces that are keyed by [table code, byte offset].
// - `heads` has one summary for each table: the fields of storage.py's `Label`, what the page has
//   noted for the front page, and `saves`, which counts how many times the table has been saved.

/** @typedef {{code: number, saves: number, size: number, at: number, expires: number | null,
 *   name: string, players: string[]}} Head */
/** @typedef {{heads: IDBObjectStore, blocks: IDBObjectStore}} Stores */

// The database is named after the URL path of the folder that has index.html, because one web host
// can have several copies of the game. That folder is three levels above this script. If this file
// moves, the name must stay the same, or players will lose their stored tables.
const NAME = `lcr ${new URL("../../..", import.meta.url).pathname}`;
const TEST_CHUNKS = 16;
const DAY_MS = 86_400_000;
/** Table codes count from 1, so this one is free for `testStorage` to write under. */
const NO_TABLE = 0;

/** Wraps an IndexedDB request in a promise.
 * @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
	new Promise((resolve, reject) => {
		request.onsuccess = () => resolve(request.result);
		request.onerror = () => reject(request.error);
	});

/** Runs `work` in one transaction, and resolves to its result once the changes are on disk. The
 * database is opened for each transaction, because a browser may close a connection while the phone
 * sleeps.
 * @template T @param {(stores: Stores) => Promise<T>} work */
async function transact(work) {
	const opening = indexedDB.open(NAME, 1);
	opening.onupgradeneeded = () => {
		opening.result.createObjectStore("heads", { keyPath: "code", autoIncrement: true });
		opening.result.createObjectStore("blocks");
	};
	const database = await resultOf(opening);
	const all = database.transaction(["heads", "blocks"], "readwrite", { durability: "strict" });
	database.close(); // The browser lets the transaction finish before it closes the connection.
	const ended = new Promise((resolve, reject) => {
		all.oncomplete = resolve;
		all.onabort = () => reject(all.error);
	});
	const working = work({ heads: all.objectStore("heads"), blocks: all.objectStore("blocks") });
	working.catch(() => all.error || all.abort());
	return (await Promise.all([working, ended]))[0];
}

/** Returns the range of keys that covers a table's blocks. @param {number} code */
const blocksOf = (code) => IDBKeyRange.bound([code, 0], [code, Infinity]);

/** @param {Stores} stores @param {number} code */
function erase({ heads, blocks }, code) {
	heads.delete(code);
	blocks.delete(blocksOf(code));
}

/** Resolves to the stored tables' heads, most recently changed first. It erases expired tables. */
export const listTables = () =>
	transact(async (stores) => {
		/** @type {Head[]} */
		const all = await resultOf(stores.heads.getAll());
		const expired = all.filter(({ expires }) => expires && expires < Date.now());
		for (const { code } of expired) erase(stores, code);
		const tables = all.filter((head) => head.size && !expired.includes(head));
		return tables.sort((one, other) => other.at - one.at || other.code - one.code);
	});

/** Adds the page's own notes to a table's head. @param {number} code
 * @param {{people?: number, debts?: string[]}} notes */
export const noteOnHead = (code, { people, debts }) =>
	transact(async ({ heads }) => {
		const head = await resultOf(heads.get(code));
		const isNew = head && String([head.people, head.debts]) !== String([people, debts]);
		if (isNew) heads.put({ ...head, people, debts });
	});

/** Writes a megabyte, which is room for about 3,000 rolls, and erases it again. It throws if that
 * fails. `navigator.storage.estimate` is not used, because browsers make it imprecise on purpose. */
export const testStorage = () =>
	transact(async ({ blocks }) => {
		// The bytes are random, so that the browser cannot save space by compressing them.
		const noise = () => crypto.getRandomValues(new Uint8Array(65536));
		blocks.put(Array.from({ length: TEST_CHUNKS }, noise), [NO_TABLE, 0]);
	}).then(() => transact(async (stores) => erase(stores, NO_TABLE)));

/** Adds a table, and resolves to its code. Its file is empty until Python first opens the table. */
export const addTable = () =>
	transact(async ({ heads }) =>
		Number(await resultOf(heads.add({ size: 0, saves: 0, expires: Date.now() + DAY_MS }))),
	);

/** Joins a table's blocks into its file. @param {Stores} stores @param {Head} head */
async function readFile({ blocks }, { code, size }) {
	const [keys, all] = await Promise.all([
		resultOf(blocks.getAllKeys(blocksOf(code))),
		resultOf(blocks.getAll(blocksOf(code))),
	]);
	const file = new Uint8Array(size);
	for (const [n, [, offset]] of /** @type {number[][]} */ (keys).entries()) {
		if (offset < size) file.set(all[n], offset);
	}
	return file;
}

/** Returns a `StoredFile` that can only be read, and so takes the table from no other tab.
 * @param {Head} head */
export const peekAt = (head) => ({
	code: head.code,
	read: () => transact((stores) => readFile(stores, head)).catch(() => "pocket.no_storage"),
});

/** Makes this tab the only one that may change a table, and returns the object that storage.py knows
 * as a `StoredFile`. Other tabs are told by a broadcast. Nothing is written, so a table can still be
 * read, downloaded and deleted on a device that is full.
 * @param {number} code
 * @param {() => void} onTaken Called when another tab takes the table from this one. */
export function takeTable(code, onTaken) {
	const [tabs, since] = [new BroadcastChannel(`${NAME} ${code}`), Date.now()];
	let taken = false;
	/** The head's `saves` when this tab last read or wrote it. A different stored value means that
	 * another tab has saved the table since.
	 * @type {number | undefined} */
	let saves;

	function giveWay() {
		if (!taken) onTaken();
		taken = true;
		return "pocket.taken";
	}

	tabs.onmessage = ({ data }) => data >= since && giveWay();
	tabs.postMessage(since);

	/** Runs `work` if this tab still holds the table, and otherwise resolves to a catalogue key that
	 * says why not. The version check is inside the transaction, so even a tab that was suspended and
	 * missed the broadcast cannot overwrite another tab's move.
	 * @template T
	 * @param {string} failure The key to resolve to if the transaction fails.
	 * @param {(stores: Stores, head: Head) => Promise<T>} work */
	const ifHeld = (failure, work) =>
		transact(async (stores) => {
			const head = await resultOf(stores.heads.get(code));
			if (!head) return "pocket.no_such_table";
			saves ??= head.saves;
			return taken || head.saves !== saves ? giveWay() : work(stores, head);
		}).catch(() => failure);

	return {
		code,
		read: () => ifHeld("pocket.no_storage", readFile),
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

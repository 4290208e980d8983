// What the page keeps in localStorage: this device's secret token, the tables that it has visited,
// its user's choices, and whether it has been the computer's owner.

/**
 * Read a stored value. On some TVs, and in browsers that block cookies, any use of localStorage
 * throws. The value then counts as missing.
 * @param {string} key
 */
function recall(key) {
	try {
		return localStorage.getItem(key);
	} catch {
		return null;
	}
}

/** @param {string} key @param {string} value */
function remember(key, value) {
	try {
		localStorage.setItem(key, value);
	} catch {} // Without storage the page still works, but it forgets the value on a reload.
}

/**
 * The secret by which the server recognises this device and its seats. It is made on first use,
 * from random bytes, because `crypto.randomUUID` is missing on plain http.
 */
export function token() {
	const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
	const secret =
		recall("token") ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
	remember("token", secret);
	return secret;
}

/** Whether this browser can store the token, and so will still be recognised on the next page. */
export const keepsToken = () => token() === recall("token");

/**
 * The tables that this device has visited, the most recent first.
 * @returns {Visit[]}
 */
export const recentTables = () => JSON.parse(recall("tables") ?? "[]");

/**
 * Put a table at the top of the list of visited tables, or remove it if `table` is null.
 * @param {string} code
 * @param {Partial<Visit> | null} table
 */
export function noteTable(code, table) {
	const others = recentTables().filter((other) => other.code !== code);
	const visits = table ? [{ code, at: Date.now(), ...table }, ...others] : others;
	remember("tables", JSON.stringify(visits));
}

/** Whether to ask the server for every table. Only the server decides who really is an owner. */
export const hasBeenOwner = () => Boolean(recall("owner"));

export const noteOwner = () => remember("owner", "yes");

/** @typedef {"muted" | "speaking" | "still"} Choice */

/** The user's choices for this device, as the state has them. */
export const choices = () => ({
	muted: Boolean(recall("muted")),
	speaking: recall("speaking") === null ? null : Boolean(recall("speaking")),
	still: Boolean(recall("still")),
});

/**
 * Apply one of those choices, and remember it.
 * @param {Store} store
 * @param {Choice} type
 * @param {boolean} on
 */
export function choose(store, type, on) {
	store.dispatch({ type, on });
	remember(type, on ? "yes" : "");
}

/**
 * A table's code in groups of three digits, such as "123 456 789", which is easier to read out.
 * @param {string} code
 */
export const formatCode = (code) => code.replace(/(...)(...)(...)/, "$1 $2 $3");

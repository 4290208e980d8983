// What this browser remembers: its secret, the tables it has been to, and whether it is muted.

/** A TV, or a browser that blocks cookies, may have no storage at all. @param {string} key */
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
	} catch {} // it then lasts as long as the page
}

/** The secret that holds this device's seats. `randomUUID` is missing on plain http. */
export function token() {
	const bytes = [...crypto.getRandomValues(new Uint8Array(24))];
	const secret =
		recall("token") ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
	remember("token", secret);
	return secret;
}

export const keepsToken = () => token() === recall("token");

/** @returns {Visit[]} The latest first. */
export const recentTables = () => JSON.parse(recall("tables") ?? "[]");

/** @param {string} code @param {Partial<Visit> | null} table Null forgets it. */
export function noteTable(code, table) {
	const others = recentTables().filter((other) => other.code !== code);
	const visits = table ? [{ code, at: Date.now(), ...table }, ...others] : others;
	remember("tables", JSON.stringify(visits));
}

export const isMuted = () => Boolean(recall("muted"));

/** @param {boolean} muted */
export const noteMuted = (muted) => remember("muted", muted ? "yes" : "");

/** A table's code in groups of three. @param {string} code */
export const spoken = (code) => code.replace(/(...)(...)(...)/, "$1 $2 $3");

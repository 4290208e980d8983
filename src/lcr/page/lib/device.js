// What this browser remembers: its secret, the tables it has been to, and whether it is muted.

/** The secret that holds this device's seats. `randomUUID` is missing on plain http. */
export function token() {
  localStorage.token ??= [...crypto.getRandomValues(new Uint8Array(24))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  return localStorage.token;
}

/** @typedef {{code: string, at: number, name?: string, players?: string[]}} Visit */

/** @returns {Visit[]} The latest first. */
export const recentTables = () => JSON.parse(localStorage.tables ?? "[]");

/** @param {string} code @param {Partial<Visit> | null} table Null forgets it. */
export function noteTable(code, table) {
  const others = recentTables().filter((other) => other.code !== code);
  const visits = table ? [{ code, at: Date.now(), ...table }, ...others] : others;
  localStorage.tables = JSON.stringify(visits);
}

export const isMuted = () => Boolean(localStorage.muted);

/** @param {boolean} muted */
export function noteMuted(muted) {
  localStorage.muted = muted ? "yes" : "";
}

/** A table's code in groups of three. @param {string} code */
export const spoken = (code) => code.replace(/(...)(...)(...)/, "$1 $2 $3");

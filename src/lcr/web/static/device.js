// What this browser remembers: its secret, and the tables it has been to.

/** The secret that holds this device's seats. `randomUUID` is missing on plain http. */
export function token() {
  localStorage.token ??= [...crypto.getRandomValues(new Uint8Array(24))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  return localStorage.token;
}

/** @returns {{code: string, at: number}[]} The latest first. */
export const recentTables = () => JSON.parse(localStorage.tables ?? "[]");

/** @param {string} code @param {boolean} exists */
export function noteTable(code, exists) {
  const others = recentTables().filter((table) => table.code !== code);
  localStorage.tables = JSON.stringify(exists ? [{ code, at: Date.now() }, ...others] : others);
}

/** @param {string} code */
export const spoken = (code) => code.replace(/(...)(...)(...)/, "$1 $2 $3");

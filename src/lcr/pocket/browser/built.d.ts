// What build.py writes into built.js.

/** The folder of Pyodide's files. */
export const RUNTIME: string;
/** The files that take time to come. */
export const HEAVY: Record<"wasm" | "stdlib" | "game", [path: string, size: number]>;

// And what it puts in each language's script, and in front of service-worker.js.
declare global {
	const TABLE_PAGE: string;
	const VERSION: string;
	/** Each file's path, and its hash as `fetch` takes it. */
	const FILES: Record<string, string>;
}

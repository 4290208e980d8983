// The types of the constants that build.py generates. The two exports are written to built.js.

/** The name of the folder that has Pyodide's files. */
export const RUNTIME: string;
/** The three large downloads, which the progress bar measures. Sizes are in bytes. */
export const HEAVY: Record<"wasm" | "stdlib" | "game", [path: string, size: number]>;

declare global {
	/** The HTML of the table's page. Each language's script defines it. */
	const TABLE_PAGE: string;
	/** The name of this version's folder. It is defined only in service-worker.js. */
	const VERSION: string;
	/** Each file's path and its hash, in the form that `fetch` takes as `integrity`. It is defined
	 * only in service-worker.js. */
	const FILES: Record<string, string>;
}

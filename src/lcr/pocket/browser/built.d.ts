// The types of the constants that build.py generates. The export is written to built.js.

/** The files that worker.js downloads to start Python, by name. Sizes are in bytes. */
export const DOWNLOADS: Record<string, [path: string, size: number]>;

declare global {
	/** The path of this version's folder, with its slash. It is defined in index.html. */
	const GAME: string;
	/** What check.js can say, by language and catalogue key. It is defined in index.html. */
	const SENTENCES: Record<string, Record<string, string>>;
	/** The HTML of the two pages. Each language's script defines it. */
	const FRONT_PAGE: string, TABLE_PAGE: string;
	/** The name of this version's folder. It is defined only in service-worker.js. */
	const VERSION: string;
	/** Each file's path and its hash, in the form that `fetch` takes as `integrity`. It is defined
	 * only in service-worker.js. */
	const FILES: Record<string, string>;
}

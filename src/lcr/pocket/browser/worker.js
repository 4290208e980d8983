// The web worker that runs Python. It downloads and starts Pyodide, and passes the page's calls to
// table.py. It reports a failure to the page as a catalogue key, which python.js turns into words.
import { DOWNLOADS } from "./built.js";
import { addTable, listTables, peekAt, takeTable } from "./database.js";

const ROOT = new URL("../../../", import.meta.url);
const TOTAL = Object.values(DOWNLOADS).reduce((sum, [, size]) => sum + size, 0);

/** An error whose message is a catalogue key. */
class Failure extends Error {}

/** Returns a `Failure` unchanged. Any other error is unexpected, so it is logged and replaced.
 * @param {unknown} error @param {string} reason The catalogue key for the replacement. */
function asFailure(error, reason) {
	if (error instanceof Failure) return error;
	console.error(error);
	return new Failure(reason);
}

let loaded = 0;

/** Downloads one of Python's files, and reports progress to the page. The file is given its MIME
 * type here, because browsers insist on the right one for code, and some web hosts do not send it.
 * @param {[string, number]} file Its path, and its size in bytes. @param {string} [type] */
async function download([path, size], type) {
	const reader = (await fetch(new URL(path, ROOT))).body?.getReader();
	const chunks = [];
	for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
		chunks.push(chunk.value);
		loaded += chunk.value.length;
		postMessage({ progress: loaded / TOTAL });
	}
	const file = new Blob(chunks, { type });
	if (file.size !== size) throw new Error(`${path} is incomplete`);
	return file;
}

async function startPython() {
	/** @param {Blob} script */
	const run = (script) => import(URL.createObjectURL(script));
	const [wasm, stdlib, game, { loadPyodide }, machine, lock] = await Promise.all([
		download(DOWNLOADS["pyodide.asm.wasm"], "application/wasm"),
		download(DOWNLOADS["stdlib.zip"]),
		download(DOWNLOADS["game.zip"]),
		download(DOWNLOADS["pyodide.js"], "text/javascript").then(run),
		download(DOWNLOADS["pyodide.asm.js"], "text/javascript").then(run),
		download(DOWNLOADS["pyodide-lock.json"]),
	]).catch((error) => {
		throw new Failure(error instanceof SyntaxError ? "pocket.too_old" : "pocket.not_loaded");
	});
	// The code is validated first, because `loadPyodide` hangs if the browser cannot compile it.
	if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Failure("pocket.too_old");
	const python = await loadPyodide({
		// Pyodide appends the WebAssembly file's name to this URL. After a "#" that name is only a
		// fragment, so Pyodide fetches the blob that has already been downloaded.
		indexURL: `${URL.createObjectURL(wasm)}#`,
		stdLibURL: URL.createObjectURL(stdlib),
		createPyodideModule: machine.default,
		lockFileContents: await lock.text(),
	});
	const extractDir = python.runPython("import sys; sys.path[-1]");
	python.unpackArchive(await game.arrayBuffer(), "zip", { extractDir });
	return python.pyimport("lcr.pocket.table");
}

/** @type {ReturnType<typeof startPython> | undefined} */
let starting;

/** The open table, as a `PocketTable` of table.py. It is set when the page calls "enter".
 * @type {Promise<{call(method: string, ...given: unknown[]): Promise<string>}>} */
let table;

/** Handles one call from the page, starting Python first if necessary.
 * @param {string} method @param {unknown[]} given */
async function call(method, given) {
	starting ??= startPython().catch((error) => {
		throw asFailure(error, "pocket.not_started");
	});
	if (method === "start") return starting.then(() => null);
	if (method === "open_saved") return JSON.parse(await openSaved(given));
	if (method === "enter") table = take(given.splice(0));
	return JSON.parse(await (await table).call(method, ...given));
}

/** Takes a table from any other tab, and creates its `PocketTable`. @param {unknown[]} given */
async function take([language, code]) {
	const stored = takeTable(Number(code), () => call("give_way", []));
	const { PocketTable } = await starting;
	return PocketTable(stored, language, (/** @type {string} */ reply) => postMessage({ reply }));
}

/** Calls table.py's `open_saved`, and gives it access to the stored tables. @param {unknown[]} given */
async function openSaved([content, name, language, anyway]) {
	const { open_saved } = await starting;
	const others = anyway ? [] : (await listTables().catch(() => [])).map(peekAt);
	const add = () =>
		addTable().then(
			(code) => takeTable(code, () => {}),
			() => "pocket.not_saved",
		);
	return open_saved(content, name, language, others, add);
}

self.onmessage = async ({ data: { id, method, given } }) => {
	try {
		postMessage({ id, result: await call(method, given) });
	} catch (error) {
		postMessage({ id, result: { reason: asFailure(error, "pocket.broken").message } });
	}
};

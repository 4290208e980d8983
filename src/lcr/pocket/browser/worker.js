// Starts Python, and passes the page's calls to table.py. A failure is told as a catalogue's key.
import { HEAVY, RUNTIME } from "./built.js";
import { takeTable } from "./storage.js";

const ROOT = new URL("../../../", import.meta.url);
const TOTAL = Object.values(HEAVY).reduce((sum, [, size]) => sum + size, 0);

class Failure extends Error {}

/** @param {unknown} error @param {string} reason For one that nobody foresaw. */
function asFailure(error, reason) {
	if (error instanceof Failure) return error;
	console.error(error);
	return new Failure(reason);
}

let loaded = 0;

/** @param {[string, number]} file */
async function download([path, size]) {
	const reader = (await fetch(new URL(path, ROOT))).body?.getReader();
	const chunks = [];
	for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
		chunks.push(chunk.value);
		loaded += chunk.value.length;
		postMessage({ progress: loaded / TOTAL });
	}
	// Only WebAssembly needs its type, and not every host knows that one.
	const file = new Blob(chunks, { type: "application/wasm" });
	if (file.size !== size) throw new Error(`${path} is not whole`);
	return file;
}

async function startPython() {
	/** @param {string} file */
	const own = (file) => new URL(`${RUNTIME}/${file}`, ROOT).href;
	const [wasm, stdlib, game, { loadPyodide }, machine, lock] = await Promise.all([
		download(HEAVY.wasm),
		download(HEAVY.stdlib),
		download(HEAVY.game),
		import(own("pyodide.js")),
		import(own("pyodide.asm.js")),
		fetch(own("pyodide-lock.json")).then((response) => response.json()),
	]).catch((error) => {
		throw new Failure(error instanceof SyntaxError ? "pocket.too_old" : "pocket.not_loaded");
	});
	// Pyodide would wait for ever on code that this browser cannot compile.
	if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Failure("pocket.too_old");
	const python = await loadPyodide({
		indexURL: `${URL.createObjectURL(wasm)}#`, // the name that Pyodide adds then changes nothing
		stdLibURL: URL.createObjectURL(stdlib),
		createPyodideModule: machine.default,
		lockFileContents: lock,
	});
	const extractDir = python.runPython("import sys; sys.path[-1]");
	python.unpackArchive(await game.arrayBuffer(), "zip", { extractDir });
	return python.pyimport("lcr.pocket.table").PocketTable;
}

/** @type {ReturnType<typeof startPython> | undefined} */
let starting;

/** table.py's `PocketTable`, once the page has asked for one.
 * @type {Promise<{call(method: string, ...given: unknown[]): Promise<string>}>} */
let table;

/** @param {string} method @param {unknown[]} given */
async function call(method, given) {
	starting ??= startPython().catch((error) => {
		throw asFailure(error, "pocket.not_started");
	});
	if (method === "start") return starting.then(() => null);
	if (method === "enter") table = take(Number(given.pop()));
	return JSON.parse(await (await table).call(method, ...given));
}

/** @param {number} code */
async function take(code) {
	const stored = takeTable(code, () => call("give_way", []));
	const PocketTable = await starting;
	return PocketTable(code, stored, (/** @type {string} */ reply) => postMessage({ reply }));
}

self.onmessage = async ({ data: { id, method, given } }) => {
	try {
		postMessage({ id, result: await call(method, given) });
	} catch (error) {
		postMessage({ id, result: { reason: asFailure(error, "pocket.broken").message } });
	}
};

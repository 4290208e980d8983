// The page's end of the line to worker.js.
import { say } from "../../page/lib/words.js";

/** A failure in words that are fit to show. */
class Problem extends Error {
	/** @param {{reason: string, message?: string}} problem */
	constructor({ reason, message }) {
		super(message ?? say(reason));
		this.reason = reason;
	}
}

/** @type {Worker | undefined} */
let worker;
/** @type {Map<number, (result: unknown) => void>} */
const waiting = new Map();
let calls = 0;

export const listeners = {
	/** @type {(share: number) => void} */
	progress() {},
	/** @type {(reply: Replies.Reply) => void} */
	reply() {},
};

function startWorker() {
	const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
	started.onmessage = ({ data }) => {
		started.onerror = null;
		if (data.progress) listeners.progress(data.progress);
		else if (data.reply) listeners.reply(JSON.parse(data.reply));
		else waiting.get(data.id)?.(data.result);
	};
	// Without module workers the script is fetched, and then makes no sense.
	started.onerror = (event) => {
		const reason = event instanceof ErrorEvent ? "pocket.too_old" : "pocket.not_loaded";
		worker = undefined;
		for (const end of waiting.values()) end({ reason });
	};
	return started;
}

/** Throws a `Problem`. @param {string} method @param {...unknown} given */
export async function callPython(method, ...given) {
	const id = calls++;
	worker ??= startWorker();
	worker.postMessage({ id, method, given });
	const result = await new Promise((end) => waiting.set(id, end));
	waiting.delete(id);
	if (result?.reason) throw new Problem(result);
	return result;
}

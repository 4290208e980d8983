// Calling Python from the page. This starts worker.js, and exchanges messages with it.
import { say } from "../../page/lib/words.js";

/** An error whose `message` can be shown to the player, and whose `reason` is its catalogue key. */
class Problem extends Error {
	/** @param {{reason: string, message?: string}} reply */
	constructor(reply) {
		super(reply.message ?? say(reply.reason));
		this.reason = reply.reason;
		this.reply = reply;
	}
}

/** @type {Worker | undefined} */
let worker;
/** The function that resolves each unfinished call, by the call's id.
 * @type {Map<number, (result: unknown) => void>} */
const waiting = new Map();
let calls = 0;

/** Callbacks for what the worker sends by itself: download progress, and the table's replies. */
export const listeners = {
	/** @type {(share: number) => void} */
	progress() {},
	/** @type {(reply: Replies.Reply) => void} */
	reply() {},
};

function startWorker() {
	const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
	setAwaited(started, true);
	let isDownloading = true;
	started.onmessage = ({ data }) => {
		started.onerror = null;
		// Any message but a part of the download means that the download has ended.
		isDownloading &&= data.progress < 1;
		setAwaited(started, isDownloading);
		if (data.progress) listeners.progress(data.progress);
		else if (data.reply) listeners.reply(JSON.parse(data.reply));
		else waiting.get(data.id)?.(data.result);
	};
	// A browser that lacks module workers runs worker.js as a classic script, and reports the syntax
	// error as an ErrorEvent. A plain Event means that the script could not be downloaded.
	started.onerror = (event) => {
		const reason = event instanceof ErrorEvent ? "pocket.too_old" : "pocket.not_loaded";
		worker = undefined;
		setAwaited(started, false);
		for (const end of waiting.values()) end({ reason });
	};
	return started;
}

/** Calls a method of table.py's `PocketTable` and resolves to its result, or throws a `Problem`.
 * The special method "start" only waits until Python is running, and "open_saved" needs no table.
 * @param {string} method @param {...unknown} given The method's arguments. */
export async function callPython(method, ...given) {
	const id = calls++;
	worker ??= startWorker();
	worker.postMessage({ id, method, given });
	const result = await new Promise((end) => waiting.set(id, end));
	waiting.delete(id);
	if (result?.reason) throw new Problem(result);
	return result;
}

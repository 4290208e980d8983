// The pocket edition's `Backend`, which build.py puts in place of page/lib/backend.js. It sends the
// pages' requests to Python in a worker, instead of to a server.
import { make } from "../../page/lib/dom.js";
import { language, say } from "../../page/lib/words.js";
import { addTable, listTables } from "./database.js";
import { offerReload } from "./extra/again.js";
import { warnOfStorage } from "./extra/storage.js";
import { requestPersistence, storageProblem } from "./persistence.js";
import { callPython, listeners } from "./python.js";
import { addressOf, codeIn, goToTable } from "./route.js";

const here = () => ({ code: codeIn(location.href) ?? "", isTv: false });

/** @type {Backend} */
export const backend = {
	hasGuests: false,
	async open(hash) {
		const code = await addTable().catch(async () => {
			throw new Error((await storageProblem()) || say("pocket.not_saved"));
		});
		goToTable(addressOf(String(code)) + hash);
	},
	addressOf,
	titleOf: (code) => say("pocket.table", { number: code }),
	async visits() {
		// If storage fails, the list is simply empty. extra/storage.js shows the reason.
		const tables = await listTables().catch(() => []);
		return tables.map((head) => ({ ...head, code: String(head.code) }));
	},
	here,
	connect,
	read: callPython,
	offerFile(link, file, warn) {
		link.onclick = async (event) => {
			event.preventDefault();
			// Exporting a long history takes several seconds, so further clicks are ignored meanwhile.
			if (link.hasAttribute("aria-busy")) return;
			link.setAttribute("aria-busy", "true");
			await download(file).catch(({ message }) => warn(message));
			link.removeAttribute("aria-busy");
		};
	},
};

/** @type {Backend["connect"]} */
function connect(onReply) {
	/** The requests that Python has not finished, oldest first. Python handles them in order, so a
	 * refusal belongs to the first one here.
	 * @type {{answer: Answer}[]} */
	const unanswered = [];

	/** @param {Replies.Reply} reply */
	function hear(reply) {
		if (reply.type === "update" && reply.table) warnOfStorage(reply.table.terms);
		if (reply.type === "goodbye") offerReload(reply.reason);
		if (reply.type === "refusal" && !reply.late) unanswered[0].answer = reply;
		else onReply(reply);
	}

	requestPersistence();
	listeners.reply = hear;
	callPython("enter", language(), Number(here().code) || 0).catch(({ reason, message }) =>
		hear({ type: "goodbye", reason, message, retry: false }),
	);
	return async (request) => {
		/** @type {{answer: Answer}} */
		const own = { answer: null };
		unanswered.push(own);
		await callPython("answer", JSON.stringify(request)).catch(({ message }) => {
			own.answer = { message, stale: false };
		});
		unanswered.shift();
		return own.answer;
	};
}

/** Has Python export a file, and saves it as a download. @param {string} file */
async function download(file) {
	const { type, text } = await callPython("download", file);
	const href = URL.createObjectURL(new Blob([text], { type }));
	Object.assign(make("a"), { href, download: `lcr-${file}` }).click();
}

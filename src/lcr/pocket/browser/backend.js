// This browser, as the pages use it in place of a server.
import { $, make, write } from "../../page/lib/dom.js";
import { language, say } from "../../page/lib/words.js";
import { askToKeep, storageTrouble, warnOfStorage } from "./keeping.js";
import { callPython, listeners } from "./python.js";
import { addressOf, codeIn, goToTable } from "./route.js";
import { addTable, listTables } from "./storage.js";

const here = () => ({ code: codeIn(location.href) ?? "", isTv: false });

/** @type {Backend} */
export const backend = {
	hasGuests: false,
	async open(hash) {
		const code = await addTable().catch(async () => {
			throw new Error((await storageTrouble()) || say("pocket.not_saved"));
		});
		goToTable(addressOf(String(code)) + hash);
	},
	addressOf,
	titleOf: (code) => say("pocket.table", { number: code }),
	async visits() {
		const tables = await listTables().catch(() => []); // start.js says why there are none
		return tables.map((head) => ({ ...head, code: String(head.code) }));
	},
	here,
	connect,
	read: callPython,
	offerFile(link, file, warn) {
		link.onclick = async (event) => {
			event.preventDefault();
			if (link.hasAttribute("aria-busy")) return; // years of rolls take some seconds
			link.setAttribute("aria-busy", "true");
			await download(file).catch(({ message }) => warn(message));
			link.removeAttribute("aria-busy");
		};
	},
};

/** @type {Backend["connect"]} */
function connect(onReply) {
	/** Python takes requests in order, so a refusal is for the oldest. @type {{answer: Answer}[]} */
	const unanswered = [];

	/** @param {Replies.Reply} reply */
	function hear(reply) {
		if (reply.type === "update" && reply.table) warnOfStorage(reply.table.terms);
		if (reply.type === "goodbye") offerAgain(reply.reason);
		if (reply.type === "refusal" && !reply.late) unanswered[0].answer = reply;
		else onReply(reply);
	}

	askToKeep();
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

/** @param {string} reason Why the table has gone from this page. */
function offerAgain(reason) {
	$("#again").hidden = ["table.deleted", "pocket.no_such_table", "pocket.too_new"].includes(reason);
	$("#again").onclick = () => location.reload();
	write($("#again"), say(reason === "pocket.taken" ? "pocket.play_here" : "pocket.try_again"));
}

/** @param {string} file */
async function download(file) {
	const { type, text } = await callPython("download", file);
	const href = URL.createObjectURL(new Blob([text], { type }));
	Object.assign(make("a"), { href, download: `lcr-${file}` }).click();
}

// The pocket edition's `Backend`, which build.py puts in place of page/lib/backend.js. It sends the
// pages' requests to Python in a worker, instead of to a server.
import { whileBusy } from "../../page/lib/dom.js";
import { download } from "../../page/lib/files.js";
import { language, say } from "../../page/lib/words.js";
import { addTable, listTables, noteOnHead } from "./database.js";
import { offerReload } from "./extra/again.js";
import { warnOfStorage } from "./extra/storage.js";
import { requestPersistence, storageProblem } from "./persistence.js";
import { callPython, listeners } from "./python.js";
import { addressOf, codeIn, goToTable } from "./route.js";

const here = () => ({ code: codeIn(location.href) ?? "", isTv: false });

/** @type {Backend} */
export const backend = {
	async open(hash) {
		const code = await addTable().catch(async () => {
			throw new Error((await storageProblem()) || say("pocket.not_saved"));
		});
		backend.goTo(String(code), hash);
	},
	async openSaved(content, name, anyway) {
		const bytes = new Uint8Array(await content.arrayBuffer());
		return callPython("open_saved", bytes, name, language(), anyway);
	},
	goTo: (code, hash = "") => goToTable(addressOf(code) + hash),
	addressOf,
	titleOf: (code) => say("pocket.table", { number: code }),
	async visits() {
		// If storage fails, the list is simply empty. extra/storage.js shows the reason.
		const tables = await listTables().catch(() => []);
		return tables.map((head) => ({ ...head, code: String(head.code), hosts: true }));
	},
	noteVisit: (code, visit) => noteOnHead(Number(code), visit).catch(() => {}),
	here,
	connect,
	read: callPython,
	async file(file) {
		const { type, base64 } = await callPython("download", file);
		return new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], { type });
	},
	offerFile(link, name, warn) {
		async function save() {
			const content = await backend.file(name);
			download(new File([content], `lcr-${name}`, { type: content.type }));
		}
		link.onclick = (event) => {
			event.preventDefault();
			whileBusy(link, save).catch(({ message }) => warn(message));
		};
	},
	// Only Safari has `standalone`, which is false outside the home screen. Safari erases a site's
	// storage there after seven days of use without a visit to that site.
	reasonToSave: () =>
		say(Reflect.get(navigator, "standalone") === false ? "pocket.save_from_safari" : "pocket.save"),
};

/** @type {Backend["connect"]} */
function connect(onReply) {
	/** The requests that Python has not finished, oldest first. Python handles them in order, so a
	 * refusal belongs to the first one here.
	 * @type {{answer: Answer}[]} */
	const unanswered = [];

	/** @param {Replies.Reply} reply */
	function hear(reply) {
		if (reply.type === "update" && reply.table) warnOfStorage();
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

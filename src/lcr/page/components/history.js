// What has happened at the table, and the downloads.
import { backend } from "../lib/backend.js";
import { $, make } from "../lib/dom.js";
import { locale } from "../lib/words.js";
import { createPager } from "./pager.js";

/** @param {App} app */
export function createHistory(app) {
	/** @type {HTMLDialogElement} */
	const dialog = $("#history");
	for (const link of dialog.querySelectorAll("a"))
		backend.offerFile(link, link.dataset.file ?? "", app.warn);
	$("#open-history").onclick = createPager(app, dialog, "history", makeLines);
}

/** @param {Replies.History} page */
const makeLines = ({ lines }) =>
	lines.map(({ at, said }) => {
		const time = new Date(1000 * at).toLocaleTimeString(locale(), { timeStyle: "short" });
		return make("li", "", make("small", "", time), " ", said);
	});

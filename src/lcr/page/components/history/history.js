// The dialog that lists what has happened at the table, and has links to download it as files.
import { backend } from "../../lib/backend.js";
import { openDialog } from "../../lib/dialogs.js";
import { $, $$, make } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { locale } from "../../lib/words.js";

/** @param {HTMLDialogElement} root @param {App} app */
export function createHistory(root, { warn }) {
	for (const link of /** @type {HTMLAnchorElement[]} */ ($$("a", root))) {
		backend.offerFile(link, link.dataset.file ?? "", warn);
	}
	const [list, earlier] = [$("ol", root), $(".earlier", root)];
	const load = createPager({ source: "history", list, earlier, makeItems, warn });
	return {
		open() {
			load();
			openDialog(root);
		},
	};
}

/** @param {Replies.History} page */
const makeItems = ({ lines }) =>
	lines.map(({ at, said }) => {
		const time = new Date(1000 * at).toLocaleTimeString(locale(), { timeStyle: "short" });
		return make("li", "", make("small", "", time), " ", said);
	});

// The "How to play" dialog. On the front page it is never drawn, and so describes every variant of
// the rules. At a table, `draw` leaves only the rules that the table uses.
import { openDialog } from "../../lib/dialogs.js";
import { $, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";

/** @param {HTMLDialogElement} root */
export function createHowToPlay(root) {
	const start = $("#how-start", root);
	write(start, say("page.how_start", { count: start.dataset.chips }));

	/** @type {Draw} */
	function draw({ table }) {
		const { chips, wild, dot_to_win } = table.terms.rules;
		write(start, say("page.how_start", { count: chips }));
		$("#how-variants", root).hidden = true;
		$("#how-wild", root).hidden = !wild;
		$("#how-dot-to-win", root).hidden = !dot_to_win;
	}

	return { draw, open: () => openDialog(root) };
}

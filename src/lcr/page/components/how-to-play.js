// The "How to play" button.
import { openDialog } from "../lib/dialogs.js";
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** Until it is drawn for a table, it tells of every variant. @returns {Draw} */
export function createHowToPlay() {
	const start = $("#how-start");
	write(start, say("page.how_start", { count: start.dataset.chips }));
	$("#how").onclick = () => openDialog($("#how-to-play"));

	return ({ table }) => {
		const { chips, wild, dot_to_win } = table.terms.rules;
		write(start, say("page.how_start", { count: chips }));
		$("#how-variants").hidden = true;
		$("#how-wild").hidden = !wild;
		$("#how-dot-to-win").hidden = !dot_to_win;
	};
}

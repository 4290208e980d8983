// The card that says how the last round ended. After the evening it also lists the awards and who
// pays whom, and has the host's buttons for recording payments, a rematch and saving the table.
import { backend } from "../../lib/backend.js";
import { $, write } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { prizeInWords } from "../../state/phrases.js";
import { createAwards } from "../awards/awards.js";
import { confirmPayments } from "../confirm/confirm.js";
import { createPayments } from "../payments/payments.js";
import { createSaveTable } from "../save-table/save-table.js";
import { createUndo } from "../undo/undo.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{openBooks: () => void}} others
 */
export function createResult(root, app, { openBooks }) {
	const { store, sendIfSure } = app;
	const children = [
		createAwards($(".awards", root)),
		createPayments($(".payments", root)),
		createUndo($(".undo", root), app),
	];

	const reasonToSave = backend.reasonToSave?.() ?? "";
	write($("#keeping p", root), reasonToSave);
	createSaveTable($(".save-table", root), app);

	$("#some-paid", root).onclick = openBooks;
	$("#all-paid", root).onclick = () => {
		const words = { question: say("page.all_paid_question"), yes: say("page.all_paid") };
		confirmPayments(app, words, store.state.table);
	};
	$("#rematch", root).onclick = () => {
		const { owed, payments, books } = store.state.table;
		const unpaid = payments.filter((_, n) => owed[n]?.money);
		const tab = unpaid.length ? ["", say("page.stays_on_tab"), ...unpaid] : [];
		const detail = [say("page.rematch_detail"), ...tab].join("\n");
		sendIfSure(
			{ question: say("page.rematch_question"), detail, yes: say("page.rematch") },
			{ type: "rematch", books },
		);
	};

	/** @type {Draw} */
	function draw(state, before) {
		const { table, turn } = state;
		const heading = sentences(table.result, table.verdict);
		root.hidden = Boolean(turn) || !(heading || table.cash_back);
		// If the evening ends with no debts, the list of payments already says who takes cash back.
		write($("#cash-back", root), table.over && table.settled ? "" : table.cash_back);
		write($("h2", root), heading);
		write($("#prize", root), prizeInWords(state));
		write($("#last-roll", root), table.last_roll);
		$("#settlement", root).hidden = !table.over;
		const people = table.seats.filter((seat) => !seat.bot).length;
		$("#keeping", root).hidden = !(reasonToSave && table.over && people > 1);
		$("#all-paid", root).hidden = table.settled;
		$("#some-paid", root).hidden = table.settled && !table.receipts.length;
		for (const child of children) child.draw(state, before);
	}

	return { draw, focus: () => $("h2", root).focus({ preventScroll: true }) };
}

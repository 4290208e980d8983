// Who still pays whom and what has been paid, with the host's buttons to record and reverse.
import { isOpen, openDialog } from "../lib/dialogs.js";
import { $, choose, keep, make, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { explain } from "./reasons.js";

/** Ask whether these payments were made. They are recorded as shown, whatever is rolled meanwhile.
 * @param {App} app @param {{question: string, yes: string}} words
 * @param {{owed: Replies.Payment[], payments: string[], recorded: number}} shown */
export function confirmPayments({ sendIfSure }, words, { owed, payments, recorded }) {
	const paid = owed.map(({ from, to, chips, money }) => ({
		from,
		to,
		amount: money ?? chips ?? 0,
	}));
	sendIfSure({ ...words, detail: payments.join("\n") }, { type: "pay", recorded, payments: paid });
}

/** @param {App} app @returns {Draw} */
export function createBooks(app) {
	const { store, ask, sendIfSure } = app;
	/** @type {HTMLDialogElement} */
	const dialog = $("#books");
	/** @type {HTMLFormElement} */
	const form = $("#other-payment");

	for (const opener of ["#open-books", "#open-tab", "#some-paid"]) {
		$(opener).onclick = () => {
			openDialog(dialog);
			draw(store.state);
		};
	}
	form.onsubmit = async (event) => {
		event.preventDefault();
		const paid = { from: form.payer.value, to: form.payee.value, amount: form.amount.value };
		const { recorded } = store.state.table;
		explain(form.amount, await ask({ type: "pay", recorded, payments: [paid] }));
	};

	/** @param {State} state */
	function draw({ table, you }) {
		const { owed, payments, receipts, recorded } = table;
		drawEntries($("#owed"), payments, you.host && !table.settled && say("page.paid"), (n) => {
			const words = { question: say("page.paid_question"), yes: say("page.settle_yes") };
			confirmPayments(app, words, { owed: [owed[n]], payments: [payments[n]], recorded });
		});
		$("#receipts-title").hidden = !receipts.length;
		const said = receipts.map((receipt) => receipt.said);
		drawEntries($("#receipts"), said, you.host && say("page.reverse"), (n) => {
			const detail = [said[n], say("page.reverse_detail")].join("\n");
			sendIfSure(
				{ question: say("page.reverse_question"), detail, yes: say("page.reverse_yes") },
				{ type: "reverse", number: receipts[n].number },
			);
		});
		const purses = table.seats.filter((seat) => !seat.purse).map(({ name }) => name);
		for (const select of [form.payer, form.payee]) choose(select, purses, "…");
	}

	return (state, before) => {
		if (before.table && state.table.recorded !== before.table.recorded) form.reset();
		if (isOpen(dialog)) draw(state);
	};
}

/** Sentences, each with a button if there is a `label` for it.
 * @param {HTMLElement} list @param {string[]} lines @param {string | false} label
 * @param {(line: number) => void} onPress */
function drawEntries(list, lines, label, onPress) {
	const makeRow = () => make("li", "", make("span"), make("button"));
	keep(list, [...lines.keys()].map(String), makeRow).forEach((row, n) => {
		const button = $("button", row);
		write($("span", row), lines[n]);
		write(button, label || "");
		button.hidden = !label;
		button.setAttribute("aria-label", `${label}: ${lines[n]}`);
		button.onclick = () => onPress(n);
	});
}

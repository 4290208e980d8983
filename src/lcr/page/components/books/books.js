// The "Payments and the tab" dialog. It lists what is still owed and what has been paid. The host
// can record a payment here, or reverse one that was recorded by mistake.
import { isOpen, openDialog } from "../../lib/dialogs.js";
import { $, indexKeys, make, setOptions, syncChildren, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { say } from "../../lib/words.js";
import { confirmPayments } from "../confirm/confirm.js";

/** @param {HTMLDialogElement} root @param {App} app */
export function createBooks(root, app) {
	const { store, ask, sendIfSure } = app;
	/** @type {HTMLFormElement} */
	const form = $("#other-payment", root);

	form.onsubmit = async (event) => {
		event.preventDefault();
		const paid = { from: form.payer.value, to: form.payee.value, amount: form.amount.value };
		const { recorded } = store.state.table;
		explain(form.amount, await ask({ type: "pay", recorded, payments: [paid] }));
	};

	/** @param {State} state */
	function drawContent({ table, you }) {
		const { owed, payments, receipts, recorded } = table;
		drawEntries($("#owed", root), payments, you.host && !table.settled && say("page.paid"), (n) => {
			const words = { question: say("page.paid_question"), yes: say("page.settle_yes") };
			confirmPayments(app, words, { owed: [owed[n]], payments: [payments[n]], recorded });
		});
		$("#receipts-title", root).hidden = !receipts.length;
		const said = receipts.map((receipt) => receipt.said);
		drawEntries($("#receipts", root), said, you.host && say("page.reverse"), (n) => {
			const detail = [said[n], say("page.reverse_detail")].join("\n");
			sendIfSure(
				{ question: say("page.reverse_question"), detail, yes: say("page.reverse_yes") },
				{ type: "reverse", number: receipts[n].number },
			);
		});
		const payers = table.seats.filter((seat) => !seat.purse).map(({ name }) => name);
		for (const select of [form.payer, form.payee]) setOptions(select, payers, "…");
	}

	/** @type {Draw} */
	function draw(state, before) {
		if (before.table && state.table.recorded !== before.table.recorded) form.reset();
		if (isOpen(root)) drawContent(state);
	}

	function open() {
		openDialog(root);
		drawContent(store.state);
	}

	return { draw, open };
}

/**
 * Fill a list with one row for each line of text. Each row can have a button after its text.
 * @param {HTMLElement} list
 * @param {string[]} lines
 * @param {string | false} label The text on every row's button, or false for no buttons.
 * @param {(line: number) => void} onPress Called with the index of the row that was pressed.
 */
function drawEntries(list, lines, label, onPress) {
	const makeRow = () => make("li", "", make("span"), make("button"));
	syncChildren(list, indexKeys(lines.length), makeRow).forEach((row, n) => {
		const button = $("button", row);
		write($("span", row), lines[n]);
		write(button, label || "");
		button.hidden = !label;
		button.setAttribute("aria-label", `${label}: ${lines[n]}`);
		button.onclick = () => onPress(n);
	});
}

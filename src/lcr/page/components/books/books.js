// The "Payments and the tab" dialog. It lists what is still owed and what has been paid. The host
// can record a payment here, forgive a debt, or reverse either if it was a mistake.
import { isOpen, openDialog } from "../../lib/dialogs.js";
import { $, indexKeys, make, setOptions, syncButtons, syncChildren, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { say } from "../../lib/words.js";
import { asPaid, confirmPayments } from "../confirm/confirm.js";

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
		/** @param {number} n */
		function offerToPay(n) {
			const words = { question: say("page.paid_question"), yes: say("page.settle_yes") };
			confirmPayments(app, words, { owed: [owed[n]], payments: [payments[n]], recorded });
		}
		/** @param {number} n */
		function offerToForgive(n) {
			const detail = [payments[n], say("page.forgive_detail")].join("\n");
			sendIfSure(
				{ question: say("page.forgive_question"), detail, yes: say("page.forgive_yes") },
				{ type: "forgive", recorded, payments: [asPaid(owed[n])] },
			);
		}
		/** @param {number} n */
		function offerToReverse(n) {
			const detail = [receipts[n].said, say("page.reverse_detail")].join("\n");
			sendIfSure(
				{ question: say("page.reverse_question"), detail, yes: say("page.reverse_yes") },
				{ type: "reverse", number: receipts[n].number },
			);
		}
		const settling = [
			{ label: say("page.forgive"), onPress: offerToForgive },
			{ label: say("page.paid"), onPress: offerToPay },
		];
		drawEntries($("#owed", root), payments, you.host && !table.settled ? settling : []);
		$("#receipts-title", root).hidden = !receipts.length;
		const said = receipts.map((receipt) => receipt.said);
		const reversing = [{ label: say("page.reverse"), onPress: offerToReverse }];
		drawEntries($("#receipts", root), said, you.host ? reversing : []);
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
 * Fill a list with one row for each line of text, and put these buttons after each row's text.
 * @param {HTMLElement} list
 * @param {string[]} lines
 * @param {{label: string, onPress: (line: number) => void}[]} buttons
 */
function drawEntries(list, lines, buttons) {
	const makeRow = () => make("li", "", make("span"), make("div", "row"));
	syncChildren(list, indexKeys(lines.length), makeRow).forEach((row, line) => {
		write($("span", row), lines[line]);
		const choices = buttons.map(({ label, onPress }) => ({ label, onPress: () => onPress(line) }));
		for (const button of syncButtons($(".row", row), choices)) {
			button.setAttribute("aria-label", `${button.textContent}: ${lines[line]}`);
		}
	});
}

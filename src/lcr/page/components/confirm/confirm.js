// The dialog that asks "Are you sure?" before a request that is hard to take back.
import { openDialog } from "../../lib/dialogs.js";
import { $, offer, write } from "../../lib/dom.js";

/**
 * Returns `app.sendIfSure`. The caller builds the request before the dialog opens, so a yes sends
 * exactly what the question described, even if the table changes while the user reads it.
 * @param {HTMLDialogElement} root
 * @param {App["send"]} send
 * @returns {App["sendIfSure"]}
 */
export function createConfirm(root, send) {
	const [yesButton, otherButton] = [$(".go", root), $("#confirm-other", root)];
	return ({ question, detail, yes }, request, other) => {
		write($("h2", root), question);
		write($("#confirm-detail", root), detail);
		write(yesButton, yes);
		yesButton.onclick = () => send(request);
		offer(otherButton, other?.label);
		otherButton.onclick = () => other && send(other.request);
		openDialog(root);
	};
}

/**
 * Ask whether some payments were made, and record them if so. The request names the amounts that
 * the dialog shows, so a round that ends while the dialog is open cannot change what is recorded.
 * @param {App} app
 * @param {{question: string, yes: string}} words
 * @param {{owed: Replies.Payment[], payments: string[], recorded: number}} shown
 */
export function confirmPayments({ sendIfSure }, words, { owed, payments, recorded }) {
	const paid = owed.map(({ from, to, chips, money }) => ({
		from,
		to,
		amount: money ?? chips ?? 0,
	}));
	sendIfSure({ ...words, detail: payments.join("\n") }, { type: "pay", recorded, payments: paid });
}

// The dialog that asks a question, such as "Are you sure?", and has a button for each answer.
import { isOpen, openDialog } from "../../lib/dialogs.js";
import { $, fill, make, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";

/**
 * Returns a function that asks a question. It gives the request of the answer that was picked, or
 * null if the dialog was closed without one. The requests are built before the dialog opens, so a
 * yes sends exactly what the question described, even if the table changes while it is being read.
 * @param {HTMLDialogElement} root
 * @returns {<Choice>(asked: Question<Choice>) => Promise<Choice | null>}
 */
export function createConfirm(root) {
	/** @type {(request: any) => void} */
	let answer = () => {};
	// The "close" event arrives late, so the dialog may already be open again with a new question.
	root.addEventListener("close", () => isOpen(root) || answer(null));

	/** @param {HTMLElement} button @param {Question<unknown>["answers"][number]} choice */
	function offerAnswer(button, { label, request }) {
		write(button, label);
		button.dataset.closes = "";
		button.onclick = () => answer(request);
		return button;
	}

	return ({ question, detail, answers: [first, ...others], no }) => {
		answer(null);
		write($("h2", root), question);
		write($("#confirm-detail", root), detail);
		write($("#confirm-no", root), no ?? say("page.cancel"));
		offerAnswer($(".go", root), first);
		$("#confirm-others", root).hidden = !others.length;
		root.classList.toggle("several", others.length > 0);
		fill($("#confirm-others", root), ...others.map((each) => offerAnswer(make("button"), each)));
		openDialog(root);
		return new Promise((resolve) => {
			answer = resolve;
		});
	};
}

/**
 * Ask whether some payments were made, and record them if so. The request names the amounts that
 * the dialog shows, so a round that ends while the dialog is open cannot change what is recorded.
 * @param {App} app
 * @param {{question: string, yes: string, forgive?: string}} words `forgive` is the label of a
 *   further button, which records that the debts are forgiven.
 * @param {{owed: Replies.Payment[], payments: string[], recorded: number}} shown
 */
export function confirmPayments({ sendIfSure }, words, { owed, payments, recorded }) {
	const debts = { recorded, payments: owed.map(asPaid) };
	sendIfSure(
		{ ...words, detail: payments.join("\n") },
		{ type: "pay", ...debts },
		words.forgive ? { label: words.forgive, request: { type: "forgive", ...debts } } : undefined,
	);
}

/** @param {Replies.Payment} payment @returns {Requests.Paid} */
export const asPaid = ({ from, to, chips, money }) => ({ from, to, amount: money ?? chips ?? 0 });

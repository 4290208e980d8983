// Anything destructive asks first.

import { openDialog } from "../lib/dialogs.js";
import { $, offer, write } from "../lib/dom.js";

/** The request is fixed when the question opens, so that it is about what the question showed.
 * @param {App["send"]} send @returns {App["sendIfSure"]} */
export const createConfirm =
	(send) =>
	({ question, detail, yes }, request, other) => {
		/** @type {HTMLDialogElement} */
		const dialog = $("#confirm");
		write($("h2", dialog), question);
		write($("p", dialog), detail);
		write($(".go", dialog), yes);
		$(".go", dialog).onclick = () => send(request);
		offer($("#confirm-other"), other?.label);
		$("#confirm-other").onclick = () => other && send(other.request);
		openDialog(dialog);
	};

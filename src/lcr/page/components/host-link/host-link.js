// The dialog in which the computer's owner makes this browser, or a phone, the host of a table.
import { backend } from "../../lib/backend.js";
import { openDialog } from "../../lib/dialogs.js";
import { $, whileBusy, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { say } from "../../lib/words.js";

/** The canvas's pixels across one square of the QR code. */
const SQUARE = 12;

/** @param {HTMLDialogElement} root */
export function createHostLink(root) {
	/** @type {HTMLCanvasElement} */
	const canvas = $("canvas", root);
	const here = $(".go", root);

	/** @param {string} code @param {string} name @param {Replies.HostLink} link */
	function open(code, name, { qr_code }) {
		write($("h2", root), say("page.host_table", { name }));
		write($("p", root), say(qr_code.length ? "page.host_on_phone" : "page.host_no_phone"));
		explain(here, "");
		here.onclick = () =>
			whileBusy(here, () => hostHere(code)).catch(({ message }) => explain(here, message));
		canvas.hidden = !qr_code.length;
		canvas.width = canvas.height = SQUARE * qr_code.length;
		qr_code.forEach((row, y) => {
			[...row].forEach((dark, x) => {
				if (dark === "1") canvas.getContext("2d")?.fillRect(SQUARE * x, SQUARE * y, SQUARE, SQUARE);
			});
		});
		openDialog(root);
	}

	return { open };
}

/** This asks for a new key, because a phone may have used the QR code's. @param {string} code */
async function hostHere(code) {
	const link = await backend.owner?.hostLink(code);
	backend.goTo(code, `#host=${link?.key}`);
}

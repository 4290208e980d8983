// The dialog in which the computer's owner makes this browser, or a phone, the host of a table.
import { backend } from "../../lib/backend.js";
import { openDialog } from "../../lib/dialogs.js";
import { $, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";

/** The canvas's pixels across one square of the QR code. */
const SQUARE = 12;

/** @param {HTMLDialogElement} root */
export function createHostLink(root) {
	/** @type {HTMLCanvasElement} */
	const canvas = $("canvas", root);

	/** @param {string} code @param {string} name @param {Replies.HostLink} link */
	function open(code, name, { key, qr_code }) {
		write($("h2", root), say("page.host_table", { name }));
		write($("p", root), say(qr_code.length ? "page.host_on_phone" : "page.no_network"));
		$(".go", root).onclick = () => backend.goTo(code, `#host=${key}`);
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

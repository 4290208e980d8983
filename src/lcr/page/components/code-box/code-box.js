// The form in which a guest types a table's code. The browser submits it, so it needs a script
// only to fill it in.
import { formatCode } from "../../lib/device.js";
import { $ } from "../../lib/dom.js";

/**
 * Put a mistyped code into the box, so that the user can correct it.
 * @param {HTMLElement} root
 * @param {string} code
 * @param {boolean} isTv If true, Join leads to the TV view, as "Watch on a TV" does.
 */
export function prefillCodeBox(root, code, isTv) {
	/** @type {HTMLInputElement} */ ($("#typed-code", root)).value = formatCode(code);
	if (isTv) $(".row button", root).setAttribute("name", "tv");
}

// The dialog that starts a game against two bots, after asking for a name and whether to play Wild.
import { openDialog } from "../../lib/dialogs.js";
import { $, $$ } from "../../lib/dom.js";

/**
 * @param {HTMLDialogElement} root
 * @param {(task: Record<string, string>, control: HTMLElement) => void} openTable
 */
export function createSolo(root, openTable) {
	/** @type {HTMLInputElement[]} */
	const [name, wild] = $$("input", root);
	$("form", root).onsubmit = (event) => {
		event.preventDefault();
		openTable({ bots: name.value.trim(), ...(wild.checked && { wild: "" }) }, $(".go", root));
	};
	return { open: () => openDialog(root) };
}

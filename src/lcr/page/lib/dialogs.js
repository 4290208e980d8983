// Opening and closing modal dialogs. Safari before 15.4 has no `showModal` and treats <dialog> as
// an ordinary element, so there the class `fallback` in styles/dialog.css imitates a modal one.
import { $$ } from "./dom.js";

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
	if (isOpen(dialog)) return;
	if (dialog.showModal) return dialog.showModal();
	dialog.classList.add("fallback");
	dialog.setAttribute("role", "dialog");
	dialog.setAttribute("aria-modal", "true");
	dialog.setAttribute("open", "");
	dialog.querySelector("button")?.focus();
}

/** @param {HTMLDialogElement} dialog */
export function closeDialog(dialog) {
	if (!dialog.classList.contains("fallback")) return dialog.close?.();
	// A built-in dialog sends "close" after the click that closed it has been handled. So does this.
	if (isOpen(dialog)) setTimeout(() => dialog.dispatchEvent(new Event("close")));
	dialog.removeAttribute("open");
}

/** @param {HTMLDialogElement} dialog */
export const isOpen = (dialog) => dialog.hasAttribute("open");

/** @returns {HTMLDialogElement[]} */
const openDialogs = () => $$("dialog[open]", document);

export const isAnyDialogOpen = () => openDialogs().length > 0;

export const closeAllDialogs = () => openDialogs().forEach(closeDialog);

/**
 * The part of the page that the user can reach now: the topmost open dialog, or else the body.
 * This takes the last open dialog to be the topmost, so a dialog that opens over another one must
 * come after it in the page's HTML.
 */
export const topLayer = () => openDialogs().pop() ?? document.body;

/**
 * Make every button that has the attribute `data-closes` close the dialog that it is in.
 * Closing a dialog returns the focus to where it was before the dialog opened. So the listener
 * runs in the capture phase, before the button's own handler, which may move the focus elsewhere.
 */
export function closeDialogsOnPress() {
	/** @param {Event} event */
	const close = ({ target }) => {
		const dialog = /** @type {Element} */ (target).closest("[data-closes]")?.closest("dialog");
		if (dialog) closeDialog(dialog);
	};
	document.addEventListener("click", close, true);
}

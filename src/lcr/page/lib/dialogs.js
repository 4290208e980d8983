// Opening and closing dialogs. Before Safari 15.4, <dialog> is an element like any other.

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
	if (isOpen(dialog)) return;
	if (dialog.showModal) return dialog.showModal();
	dialog.classList.add("makeshift");
	dialog.setAttribute("role", "dialog");
	dialog.setAttribute("aria-modal", "true");
	dialog.setAttribute("open", "");
	dialog.querySelector("button")?.focus();
}

/** @param {HTMLDialogElement} dialog */
export const closeDialog = (dialog) =>
	dialog.classList.contains("makeshift") ? dialog.removeAttribute("open") : dialog.close?.();

/** @param {HTMLDialogElement} dialog */
export const isOpen = (dialog) => dialog.hasAttribute("open");

/** What can be used just now. A dialog that opens over another comes later in the page. */
export const topLayer = () => [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;

/** A button with `data-closes` closes its dialog. That gives the focus back, so it comes before
 * whatever the button opens or focuses. */
export function closeDialogsOnPress() {
	/** @param {Event} event */
	const close = ({ target }) => {
		const dialog = /** @type {Element} */ (target).closest("[data-closes]")?.closest("dialog");
		if (dialog) closeDialog(dialog);
	};
	document.addEventListener("click", close, true);
}

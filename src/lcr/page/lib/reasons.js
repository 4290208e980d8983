// Error messages for form controls. Each one appears under its control, and gives the reason why
// the control's value was refused.
import { make, write } from "./dom.js";
import { say } from "./words.js";

let made = 0;

/**
 * Show a reason under a control, in place of any earlier one. An empty reason only removes the
 * earlier one.
 * @param {HTMLElement} control
 * @param {string} reason
 */
export function explain(control, reason) {
	const row = control.closest(".row") ?? control.closest(".field") ?? control;
	if (row.nextElementSibling?.matches(".reason")) row.nextElementSibling.remove();
	control.setAttribute("aria-invalid", String(Boolean(reason)));
	control.removeAttribute("aria-describedby");
	if (!reason) return;
	const line = Object.assign(make("p", "reason"), { id: `reason-${made++}` });
	line.setAttribute("role", "alert");
	row.after(line);
	write(line, reason);
	control.setAttribute("aria-describedby", line.id);
	scrollToReason(control);
}

/** @param {HTMLElement} control */
export function scrollToReason(control) {
	const line = document.getElementById(control.getAttribute("aria-describedby") ?? "");
	for (const each of [line, control]) each?.scrollIntoView({ block: "nearest" });
}

/**
 * The error message for a number box whose value is invalid. It is "" for a valid number, and for
 * any other kind of control.
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
export function checkNumber(control) {
	if (!(control instanceof HTMLInputElement) || control.type !== "number") return "";
	return control.validity.valid
		? ""
		: say("page.whole_number", { least: control.min, most: control.max });
}

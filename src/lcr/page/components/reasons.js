// Why something typed or picked was refused, right beside it.
import { make, write } from "../lib/dom.js";
import { say } from "../lib/words.js";

let made = 0;

/** @param {HTMLElement} control @param {string} reason Empty takes the last one away. */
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
	showReason(control);
}

/** @param {HTMLElement} control */
export function showReason(control) {
	const line = document.getElementById(control.getAttribute("aria-describedby") ?? "");
	for (const each of [line, control]) each?.scrollIntoView({ block: "nearest" });
}

/** What is wrong with a number's field, if anything. @param {HTMLInputElement | HTMLSelectElement} control */
export function checkNumber(control) {
	if (!(control instanceof HTMLInputElement) || control.type !== "number") return "";
	return control.validity.valid
		? ""
		: say("page.whole_number", { least: control.min, most: control.max });
}

// A TV's remote has arrows and no Tab key, so the arrows go from one control to the next.
import { topLayer } from "./dialogs.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const FOCUSABLE = "a, summary, button:enabled, input:enabled, select:enabled";

export function followArrows() {
	/** @type {Element | null} */
	let reached = null;
	addEventListener("keydown", (event) => {
		const [step, sideways] = [STEPS[event.key], /Left|Right/.test(event.key)];
		const from = document.activeElement ?? document.body;
		if (event.key === "Enter" && from instanceof HTMLInputElement && from.type === "checkbox") {
			event.preventDefault();
			if (!event.repeat) from.click();
		}
		if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
		// Arrows change a list or a number that Tab or a tap has reached, but never one in passing.
		const hasValue = from.matches("select, [type=number]");
		if (hasValue ? from !== reached : sideways && movesCaret(from, step)) return;
		const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
		const all = /** @type {HTMLElement[]} */ ([...topLayer().querySelectorAll(FOCUSABLE)]);
		const ahead = all.filter(
			(each) => from === document.body || from.compareDocumentPosition(each) & side,
		);
		if (hasValue) event.preventDefault();
		for (const next of step > 0 ? ahead : ahead.reverse()) {
			const { top, bottom, width } = next.getBoundingClientRect();
			if (!sideways && !hasValue && width && (top < 0 || bottom > innerHeight)) return; // scroll towards it
			next.focus();
			reached = document.activeElement;
			if (reached === next) return event.preventDefault();
		}
	});
}

/** @param {Element} control @param {number} step */
function movesCaret(control, step) {
	if (!(control instanceof HTMLInputElement) || control.selectionStart === null) return false;
	const end = step > 0 ? control.value.length : 0;
	return control.selectionStart !== end || control.selectionEnd !== end;
}

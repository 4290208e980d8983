// A TV's remote has arrow keys but no Tab key, so the arrow keys move the focus from one control to
// the next. It has no space bar either, so Enter toggles a checkbox.
import { topLayer } from "./dialogs.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const FOCUSABLE = "a, summary, button:enabled, input:enabled, select:enabled";

export function followArrows() {
	/**
	 * The control to which an arrow key last moved the focus.
	 * @type {Element | null}
	 */
	let reached = null;
	addEventListener("keydown", (event) => {
		const [step, sideways] = [STEPS[event.key], /Left|Right/.test(event.key)];
		const from = document.activeElement ?? document.body;
		if (event.key === "Enter" && from instanceof HTMLInputElement && from.type === "checkbox") {
			event.preventDefault();
			if (!event.repeat) from.click();
		}
		if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
		// Browsers use the arrow keys to change the value of a drop-down list or a number box. That is
		// allowed if the user got there by Tab or a tap. If an arrow key brought them there, the next
		// one moves on, so that passing through a form changes nothing.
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
			// While the next control is off the screen, Up and Down scroll the page as usual.
			if (!sideways && !hasValue && width && (top < 0 || bottom > innerHeight)) return;
			next.focus();
			reached = document.activeElement;
			if (reached === next) return event.preventDefault();
		}
	});
}

/**
 * Whether Left or Right would move the caret in a text box. At the end of the text it would not,
 * and the key then moves the focus.
 * @param {Element} control
 * @param {number} step
 */
function movesCaret(control, step) {
	if (!(control instanceof HTMLInputElement) || control.selectionStart === null) return false;
	const end = step > 0 ? control.value.length : 0;
	return control.selectionStart !== end || control.selectionEnd !== end;
}

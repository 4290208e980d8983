// A TV's remote has arrows and no Tab key, so the arrows go from one control to the next.
import { topLayer } from "./dialogs.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const FOCUSABLE = "a, summary, button:enabled, input:enabled, select:enabled";

export function followArrows() {
  addEventListener("keydown", (event) => {
    const [step, sideways] = [STEPS[event.key], /Left|Right/.test(event.key)];
    const from = document.activeElement ?? document.body;
    if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (needsArrow(from, step, sideways)) return;
    const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
    const all = /** @type {HTMLElement[]} */ ([...topLayer().querySelectorAll(FOCUSABLE)]);
    const ahead = all.filter(
      (each) => from === document.body || from.compareDocumentPosition(each) & side,
    );
    if (sideways) event.preventDefault(); // or at the last control, a list would change its choice
    for (const next of step > 0 ? ahead : ahead.reverse()) {
      const { top, bottom, width } = next.getBoundingClientRect();
      if (!sideways && width && (top < 0 || bottom > innerHeight)) return; // scroll towards it
      next.focus();
      if (document.activeElement === next) return event.preventDefault();
    }
  });
}

/** Whether an arrow moves this control's caret or changes its value.
 * @param {Element} control @param {number} step @param {boolean} sideways */
function needsArrow(control, step, sideways) {
  if (control.matches("select, [type=number]")) return !sideways;
  if (!(control instanceof HTMLInputElement) || control.selectionStart === null) return false;
  const end = step > 0 ? control.value.length : 0;
  return sideways && (control.selectionStart !== end || control.selectionEnd !== end);
}

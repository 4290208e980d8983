// Shrinks the text in a box of fixed size until all of it is visible. The script only sets the
// custom property --fit, between 1 and SMALLEST. The box's CSS must multiply its font size by it.
import { $$ } from "./dom.js";

const SMALLEST = 0.2;

/** Keep the text fitted in every element of the page that has the attribute `data-fits`. */
export function fitMarkedBoxes() {
	for (const box of $$("[data-fits]", document)) keepFitted(box);
}

/**
 * Fit the text again whenever the box's size or content changes.
 * @param {HTMLElement} box
 */
export function keepFitted(box) {
	function fit() {
		for (let size = 1; size > SMALLEST; size *= 0.92) {
			box.style.setProperty("--fit", String(size));
			if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) break;
		}
	}
	new ResizeObserver(fit).observe(box);
	new MutationObserver(fit).observe(box, { subtree: true, childList: true });
}

// A toast is a short message at the top of the screen, which goes away by itself.
//
// An open dialog covers the rest of the page and hides it from screen readers. So every dialog
// includes a toast element of its own, and a message goes to the one that the user can see.
import { topLayer } from "../../lib/dialogs.js";
import { fill, make } from "../../lib/dom.js";

const TOAST_MS = 6000;

/**
 * Returns a function that shows a message, in place of any earlier one.
 * @param {HTMLElement[]} roots Every toast element. The one outside the dialogs must be first.
 */
export function createToasts(roots) {
	let [current] = roots;
	let timer = 0;

	/** @param {string} message */
	return (message) => {
		fill(current);
		current = roots.find((root) => topLayer().contains(root)) ?? roots[0];
		fill(current, make("span", "", message));
		clearTimeout(timer);
		timer = setTimeout(() => fill(current), TOAST_MS);
	};
}

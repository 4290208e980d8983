// Text in a box of fixed size shrinks until all of it shows. Its style multiplies by --fit.

const SMALLEST = 0.2;

/** @param {HTMLElement} box */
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

// Dragging a piece with a finger or a mouse.
import { DOUBLE_TAP_MS } from "./taps.js";

/** A finger that has moved less than this many pixels has tapped, and not dragged. */
const TAP_PX = 20;

/**
 * While the piece is visible, let it follow a finger that comes down on anything but a control. A
 * child may start from a picture of the piece, and not from the piece itself. A tap counts as a drop
 * on that spot, unless it is the second half of a double tap.
 * @param {HTMLElement} piece
 * @param {(x: number, y: number) => void} onDrop
 */
export function makeDraggable(piece, onDrop) {
	/** @type {{home: DOMRect, from: PointerEvent} | null} */
	let drag = null;
	let lifted = -DOUBLE_TAP_MS;

	function springBack() {
		[drag, lifted] = [null, performance.now()];
		piece.style.transform = "";
	}

	addEventListener("pointerdown", (from) => {
		const control = /** @type {Element} */ (from.target).closest("button, dialog, [data-tappable]");
		if (piece.offsetParent && !control) drag = { home: piece.getBoundingClientRect(), from };
	});
	addEventListener("pointermove", ({ clientX, clientY }) => {
		if (!drag) return;
		const { x, y, width, height } = drag.home;
		piece.style.transform = `translate(${clientX - x - width / 2}px, ${clientY - y - height / 2}px)`;
	});
	addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
		const isTap = drag && Math.hypot(x - drag.from.clientX, y - drag.from.clientY) < TAP_PX;
		if (drag && !(isTap && performance.now() - lifted < DOUBLE_TAP_MS)) onDrop(x, y);
		springBack();
	});
	addEventListener("pointercancel", springBack);
}

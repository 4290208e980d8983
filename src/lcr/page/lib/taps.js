// The tap guard stops accidental taps, such as the second half of a double tap, or a tap on a
// button that has only just appeared under the finger. It "holds" a control by giving it the
// attribute `data-held` for a moment, and the CSS makes taps pass through a held control.
//
// - After a press, every control near the finger is held.
// - A control is also held when it appears, moves or changes its label near the place where the
//   finger last was. Further taps there extend the hold, until the user pauses.
//
// Components adjust this with attributes:
//
// - `data-repeats`: the buttons inside are meant to be pressed quickly, so a press holds nothing.
// - `data-means`: the guard watches this value for changes, in place of the control's label.
// - `data-hands-over`: each new meaning of the control is for another person. It then ignores taps
//   until they have stopped for longer, so that a child who keeps tapping plays only her own turn.
// - `data-sudden`: the control appears because of what someone else did. It is held when it
//   appears anywhere on the screen, since the user may be about to tap that spot.
// - `data-tappable`: the element is not a button, but is guarded like one.
// - `data-overlay`: the element covers the page, and a tap on it counts as a press. It is never
//   held itself, because a tap would then pass through to the controls that it hides.
import { topLayer } from "./dialogs.js";

export const DOUBLE_TAP_MS = 450;
/** How long a control ignores taps after it has appeared or moved near the finger. */
const SURPRISE_MS = 900;
/** How long the taps must stop before a control that hands over takes one again. */
const HAND_OVER_MS = 1000;
/** A control within this distance of the last tap counts as near the finger. */
const FINGER_PX = 24;
const FAR = "far";
const BUTTONS = "button, a, summary, [type=checkbox], [data-tappable]";
const CONTROLS = `${BUTTONS}, label, select`;
const PRESSED = `${BUTTONS}, [data-overlay]`;

/** @typedef {{x: number, y: number}} Point */

/**
 * The time of the last press, by `performance.now()`. It starts at 0, the moment when navigation
 * began, so the second half of a double tap on a link cannot press something on the new page. It is
 * outside `guardTaps` because the pocket edition changes pages without loading this module again.
 */
let lastTap = 0;

export function guardTaps() {
	/** @type {Point | null} */
	let finger = null;
	let near = controlsNear(finger);
	/** @type {Map<HTMLElement, {until: number, timer: number}>} */
	const held = new Map();
	let lastPress = -DOUBLE_TAP_MS;
	let lastTouch = -HAND_OVER_MS;

	/** The time for which a control with a new meaning ignores taps. @param {HTMLElement} control */
	function pauseFor(control) {
		const sinceTouch = performance.now() - lastTouch;
		return Math.max(
			DOUBLE_TAP_MS,
			control.matches("[data-hands-over]") ? HAND_OVER_MS - sinceTouch : 0,
		);
	}

	/**
	 * Make a control ignore taps for this long. An existing hold is never shortened.
	 * @param {HTMLElement} control
	 * @param {number} milliseconds
	 * @param {string} [why] Either "tapped", or "new", which also dims the control.
	 */
	function hold(control, milliseconds, why = control.dataset.held ?? "tapped") {
		const [old, until] = [held.get(control), performance.now() + milliseconds];
		control.dataset.held = why;
		if (old && old.until > until) return;
		clearTimeout(old?.timer);
		const release = () => held.delete(control) && control.removeAttribute("data-held");
		held.set(control, { until, timer: setTimeout(release, milliseconds) });
	}

	function holdWhatIsNew() {
		const before = near;
		near = controlsNear(finger);
		for (const [control, { place, meaning }] of near) {
			if (control.matches("header *")) {
				// The header's buttons cannot change the game, so they ignore taps only briefly, undimmed.
				if (!before.has(control)) hold(control, DOUBLE_TAP_MS);
			} else if (before.get(control)?.place !== place) {
				hold(control, Math.max(SURPRISE_MS, pauseFor(control)), "new");
			} else if (before.get(control)?.meaning !== meaning) hold(control, pauseFor(control), "new");
		}
	}

	/**
	 * Note where the finger has come down, and make any new control there ignore taps for longer.
	 * @param {Point | null} point Null when the user scrolls or types, and so is no longer tapping.
	 */
	function trackFinger(point) {
		if (point) lastTouch = performance.now();
		[finger, near, lastPress] = [point, controlsNear(point), -DOUBLE_TAP_MS];
		for (const [control, { place }] of near) {
			if (place !== FAR && control.dataset.held === "new") hold(control, pauseFor(control));
		}
	}

	/** @param {MouseEvent} event */
	function onClick(event) {
		const control = /** @type {Element} */ (event.target).closest(PRESSED);
		if (!control || !event.isTrusted || control.closest("[data-repeats]")) return;
		// Holding a control stops only pointers. A second press that comes too soon from a keyboard, a
		// remote or a screen reader has to be cancelled here.
		if (performance.now() - lastPress < DOUBLE_TAP_MS) {
			event.preventDefault();
			event.stopImmediatePropagation();
		}
		lastPress = lastTap = performance.now();
		for (const [each, { place }] of near) if (place !== FAR) hold(each, DOUBLE_TAP_MS);
	}

	/** @param {KeyboardEvent} event */
	function onKey(event) {
		if (event.key !== "Enter" && event.key !== " ") trackFinger(null);
		else if (event.key === "Enter" && event.repeat) event.preventDefault();
	}

	addEventListener("pointerdown", ({ clientX: x, clientY: y }) => trackFinger({ x, y }), true);
	addEventListener("click", onClick, true);
	addEventListener("keydown", onKey, true);
	addEventListener("input", () => {
		lastPress = -DOUBLE_TAP_MS;
	});
	for (const scrolling of ["pointercancel", "wheel"]) {
		addEventListener(scrolling, () => trackFinger(null), { passive: true });
	}
	const attributeFilter = ["class", "hidden", "open", "aria-label", "data-means", "data-tappable"];
	const watched = { subtree: true, childList: true, attributeFilter };
	new MutationObserver(holdWhatIsNew).observe(document.body, watched);
	hold(document.body, lastTap + DOUBLE_TAP_MS - performance.now());
}

/**
 * The visible controls that are near the finger or have `data-sudden`. Each comes with its place
 * and its meaning, which the guard compares before and after a change to the page.
 * @param {Point | null} finger
 */
function controlsNear(finger) {
	/** @type {Map<HTMLElement, {place: string, meaning: string}>} */
	const near = new Map();
	const { x, y } = finger ?? { x: Infinity, y: Infinity };
	const controls = /** @type {NodeListOf<HTMLElement>} */ (
		topLayer().querySelectorAll(finger ? CONTROLS : "[data-sudden]")
	);
	for (const control of controls) {
		const { left, right, top, bottom, width } = control.getBoundingClientRect();
		const away = Math.max(left - x, x - right, top - y, y - bottom);
		if (!width || (away > FINGER_PX && !control.matches("[data-sudden]"))) continue;
		// Small shifts should not count as moving. So a control has one place for as long as it stays
		// under the finger, and the position of one beside the finger is rounded to 8 pixels.
		const beside = String([left, top].map((at) => Math.round(at / 8)));
		const place = away <= 0 ? "under" : away <= FINGER_PX ? beside : FAR;
		const label = control.getAttribute("aria-label") ?? control.textContent ?? "";
		near.set(control, { place, meaning: control.dataset.means ?? label });
	}
	return near;
}

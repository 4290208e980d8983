// A tap does what the finger meant. These rules guard every control on a page:
//
// - What lies round a tap takes no second one for a moment, unless it has `data-repeats`.
// - Nor does a control that appears, moves or changes its meaning where the finger last was, until
//   the finger has paused. Its meaning is its label, unless it has `data-means`.
// - What appears unasked, marked `data-sudden`, may be in the finger's way wherever it last was.
import { topLayer } from "./dialogs.js";

export const DOUBLE_TAP_MS = 450;
const SURPRISE_MS = 900;
const FINGER_PX = 24;
const FAR = "far";
const BUTTONS = "button, a, summary, [type=checkbox], .seats .target";
const CONTROLS = `${BUTTONS}, label, select`;
// The show is never held off itself, or a tap would pass through to what it hides.
const PRESSED = `${BUTTONS}, #show`;

/** @typedef {{x: number, y: number}} Point */

/** A page's clock begins with the tap that led to it, unless it was written over another page. */
let lastTap = 0;

export function guardTaps() {
	/** @type {Point | null} */
	let finger = null;
	let near = controlsNear(finger);
	/** @type {Map<HTMLElement, {until: number, timer: number}>} */
	const held = new Map();
	let lastPress = -DOUBLE_TAP_MS;

	/** Taps pass through it. @param {HTMLElement} control @param {number} milliseconds
	 * @param {string} [why] */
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
				if (!before.has(control)) hold(control, DOUBLE_TAP_MS); // these change nothing
			} else if (before.get(control)?.place !== place) hold(control, SURPRISE_MS, "new");
			else if (before.get(control)?.meaning !== meaning) hold(control, DOUBLE_TAP_MS, "new");
		}
	}

	/** @param {Point | null} point Null once the finger is about something else. */
	function begin(point) {
		[finger, near, lastPress] = [point, controlsNear(point), -DOUBLE_TAP_MS];
		for (const [control, { place }] of near) {
			if (place !== FAR && control.dataset.held === "new") hold(control, DOUBLE_TAP_MS);
		}
	}

	/** @param {MouseEvent} event */
	function onClick(event) {
		const control = /** @type {Element} */ (event.target).closest(PRESSED);
		if (!control || !event.isTrusted || control.closest("[data-repeats]")) return;
		// A keyboard, a remote or a screen reader presses with no pointer to hold off.
		if (performance.now() - lastPress < DOUBLE_TAP_MS) {
			event.preventDefault();
			event.stopImmediatePropagation();
		}
		lastPress = lastTap = performance.now();
		for (const [each, { place }] of near) if (place !== FAR) hold(each, DOUBLE_TAP_MS);
	}

	/** @param {KeyboardEvent} event */
	function onKey(event) {
		if (event.key !== "Enter" && event.key !== " ") begin(null);
		else if (event.key === "Enter" && event.repeat) event.preventDefault();
	}

	addEventListener("pointerdown", ({ clientX: x, clientY: y }) => begin({ x, y }), true);
	addEventListener("click", onClick, true);
	addEventListener("keydown", onKey, true);
	addEventListener("input", () => {
		lastPress = -DOUBLE_TAP_MS;
	});
	for (const scrolling of ["pointercancel", "wheel"]) {
		addEventListener(scrolling, () => begin(null), { passive: true });
	}
	const attributeFilter = ["class", "hidden", "open", "aria-label", "data-means"];
	const watched = { subtree: true, childList: true, attributeFilter };
	new MutationObserver(holdWhatIsNew).observe(document.body, watched);
	hold(document.body, lastTap + DOUBLE_TAP_MS - performance.now());
}

/** @param {Point | null} finger */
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
		// A control that stays under the finger may shift, and one beside it may twitch.
		const beside = String([left, top].map((at) => Math.round(at / 8)));
		const place = away <= 0 ? "under" : away <= FINGER_PX ? beside : FAR;
		const label = control.getAttribute("aria-label") ?? control.textContent ?? "";
		near.set(control, { place, meaning: control.dataset.means ?? label });
	}
	return near;
}

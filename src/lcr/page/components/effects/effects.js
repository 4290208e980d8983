// Short animations that are drawn over the page: flying chips, speech bubbles and confetti. They
// are decoration. Whatever they show is also said in words, so screen readers skip them.
import { COLOURS } from "../../lib/avatars.js";
import { $$, make } from "../../lib/dom.js";
import { skipsMotion } from "../../lib/motion.js";

/** The most chips that are drawn for one transfer, such as a wild that takes a large pot. */
const MAX_FLYING = 12;

/** @typedef {{x: number, y: number}} Point */

/** @param {Point} point */
const centredAt = ({ x, y }) => `translate(${x}px, ${y}px) translate(-50%, -50%)`;

/**
 * @param {HTMLElement} root
 * @param {{centreOf: (name: string | null) => Point}} others Finds a seat, or the pot for null.
 */
export function createEffects(root, { centreOf }) {
	/**
	 * Add an element, animate it, and remove it when the animation has finished.
	 * @param {HTMLElement} element
	 * @param {Keyframe[]} frames
	 * @param {KeyframeAnimationOptions} timing
	 */
	function playOnce(element, frames, timing) {
		root.append(element);
		element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
	}

	/** @param {Replies.Pass[]} passes @param {number} duration */
	function flyChips(passes, duration) {
		const flights = passes.flatMap((pass) => Array(Math.min(pass.chips, MAX_FLYING)).fill(pass));
		flights.forEach(({ from, to }, n) => {
			const [start, end] = [centreOf(from), centreOf(to)];
			const top = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 - 24 };
			const path = [centredAt(start), `${centredAt(top)} scale(1.5)`, centredAt(end)];
			const frames = path.map((transform) => ({ transform }));
			const delay = (0.3 * duration * n) / flights.length;
			const timing = { duration: 0.7 * duration, delay, easing: "ease-in-out" };
			playOnce(make("i", "chip flying"), frames, timing);
		});
	}

	/**
	 * Show a speech bubble over a player's seat, shifted sideways if it would leave the screen.
	 * @param {string | null} name Null stands for the pot.
	 * @param {string} words
	 */
	function cheer(name, words) {
		const { x, y } = centreOf(name);
		const bubble = root.appendChild(make("div", "cheer", words));
		const half = bubble.offsetWidth / 2;
		const place = centredAt({ x: Math.max(half, Math.min(innerWidth - half, x)), y });
		const pop = [0, 1.15, 1, 1, 1, 1, 0].map((size) => ({
			transform: `${place} scale(${skipsMotion() ? 1 : size})`,
		}));
		playOnce(bubble, pop, { duration: 1500 });
	}

	/** Drop confetti for a winner, and remove any speech bubbles, which would cover their name. */
	function celebrate() {
		for (const bubble of $$(".cheer", root)) bubble.remove();
		if (skipsMotion()) return;
		for (let n = 0; n < 70; n++) {
			const [piece, x] = [make("i", "confetti"), 100 * Math.random()];
			piece.style.setProperty("--colour", COLOURS[n % COLOURS.length]);
			const landed = `translate(${x + 20 * Math.random() - 10}vw, 105vh) rotate3d(1, 1, 1, ${n * 20}deg)`;
			const frames = [{ transform: `translate(${x}vw, -5vh)` }, { transform: landed }];
			const timing = { duration: 1800 + 1400 * Math.random(), delay: 500 * Math.random() };
			playOnce(piece, frames, timing);
		}
	}

	return { flyChips, cheer, celebrate };
}

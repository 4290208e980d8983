// Tumbling dice, flying chips and confetti. None of it carries news that is not also in words.
import { COLOURS } from "../lib/avatars.js";
import { $, make } from "../lib/dom.js";
import { seatElement } from "./ring.js";

const MAX_FLYING = 12;
const AT_REST = "translateY(0) rotateX(0) rotateY(0) scale3d(1, 1, 1)";
const BLANK = { filter: ["contrast(0)", "contrast(0)"] };
const FALLING = "cubic-bezier(.4,.5,.7,1)";

export const isStill = () =>
	matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;

/** @param {number} duration Of them all. @param {boolean} oneByOne */
export function tumble(duration, oneByOne) {
	const spin = () => (Math.random() < 0.5 ? -1 : 1) * (400 + 300 * Math.random());
	const cubes = [...document.querySelectorAll("#dice .cube")];
	const each = oneByOne ? duration / cubes.length : duration;
	// Without motion they lie blank for as long, or this screen would tell the room the result.
	if (isStill()) return cubes.map((cube, n) => cube.animate(BLANK, (n + 1) * each));
	const thrown = () => `translateY(-0.9em) rotateX(${spin()}deg) rotateY(${spin()}deg)`;
	return cubes.map((cube, n) =>
		cube.animate(
			// A die that waits its turn has no size, so it shows no face.
			{ transform: [`${thrown()} scale3d(${oneByOne ? "0, 0, 0" : "1, 1, 1"})`, AT_REST] },
			{ duration: each, delay: oneByOne ? n * each : 0, fill: "backwards", easing: FALLING },
		),
	);
}

/** @param {string | null} name A player, or null for the pot. */
function centreOf(name) {
	const box = ((name && seatElement(name)) || $("#pot")).getBoundingClientRect();
	return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {{x: number, y: number}} point */
const at = ({ x, y }) => `translate(${x}px, ${y}px) translate(-50%, -50%)`;

/** @param {HTMLElement} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function flash(element, frames, timing) {
	element.ariaHidden = "true";
	document.body.append(element);
	element.animate(frames, { fill: "both", ...timing }).onfinish = () => element.remove();
}

/** @param {Replies.Pass[]} passes @param {number} duration */
export function fly(passes, duration) {
	const flights = passes.flatMap((pass) => Array(Math.min(pass.chips, MAX_FLYING)).fill(pass));
	flights.forEach(({ from, to }, n) => {
		const [start, end] = [centreOf(from), centreOf(to)];
		const top = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 - 24 };
		const frames = [at(start), `${at(top)} scale(1.5)`, at(end)].map((transform) => ({
			transform,
		}));
		const delay = (0.3 * duration * n) / flights.length;
		flash(make("i", "chip flying"), frames, {
			duration: 0.7 * duration,
			delay,
			easing: "ease-in-out",
		});
	});
}

/** @param {string} name @param {string} words */
export function cheer(name, words) {
	const { x, y } = centreOf(name);
	const bubble = document.body.appendChild(make("div", "cheer", words));
	const half = bubble.offsetWidth / 2;
	const place = at({ x: Math.max(half, Math.min(innerWidth - half, x)), y });
	const pop = [0, 1.15, 1, 1, 1, 1, 0].map((size) => ({
		transform: `${place} scale(${isStill() ? 1 : size})`,
	}));
	flash(bubble, pop, { duration: 1500 });
}

/** These pop up one after another, in confetti. @param {Element[]} lines */
export function celebrate(lines) {
	for (const old of document.querySelectorAll(".cheer")) old.remove();
	if (isStill()) return;
	lines.forEach((line, n) => {
		const timing = { duration: 450, delay: 200 * n, easing: "ease-out" };
		line.animate({ transform: ["scale(0)", "scale(1)"] }, { ...timing, fill: "backwards" });
	});
	for (let n = 0; n < 70; n++) {
		const [piece, x] = [make("i", "confetti"), 100 * Math.random()];
		piece.style.setProperty("--colour", COLOURS[n % COLOURS.length]);
		const landed = `translate(${x + 20 * Math.random() - 10}vw, 105vh) rotate3d(1, 1, 1, ${n * 20}deg)`;
		const frames = [{ transform: `translate(${x}vw, -5vh)` }, { transform: landed }];
		flash(piece, frames, { duration: 1800 + 1400 * Math.random(), delay: 500 * Math.random() });
	}
}

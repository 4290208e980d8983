// Seats round a table. Later seats lie clockwise, so each has the next on its own left hand.
import { $, fill, keep, make } from "../lib/dom.js";
import { plan } from "../lib/geometry.js";
import { drawSeat, makeSeat } from "./seat.js";

const SMALLEST_NAMED_SEAT = 48;
const SMALLEST_COUNTED_SEAT = 17;
const SMALLEST_DIE_WITH_BANNER = 34;
/** The height of what lies in the middle. */
const MIDDLE_DICE = 4.3;

export function createRing() {
	const arrows = make("div");
	let nearest = 0;
	let laidOut = "";
	$(".seats").before(arrows);
	new ResizeObserver(() => layOut(nearest, arrows)).observe($(".stage"));

	/** @param {import("./seat.js").Sitter[]} sitters
	 * @param {number} bottom The seat to draw nearest the viewer. */
	return (sitters, bottom) => {
		const names = sitters.map((sitter) => sitter.name);
		keep($(".seats"), names, makeSeat).forEach((seat, n) => {
			drawSeat(seat, sitters[n]);
		});
		nearest = bottom;
		const seating = JSON.stringify([bottom, names]);
		if (seating !== laidOut) layOut(nearest, arrows);
		laidOut = seating;
	};
}

/** @param {string} name */
export const seatElement = (name) =>
	/** @type {HTMLElement[]} */ ([...$(".seats").children]).find(
		(seat) => seat.dataset.key === name,
	);

/** @param {number} nearest @param {HTMLElement} arrows */
function layOut(nearest, arrows) {
	const [stage, seats] = [$(".stage"), $(".seats")];
	const { width, height } = stage.getBoundingClientRect();
	const players = seats.children.length;
	if (!width || !height) return;
	const { size, at, clear, gap, felt, corner, room } = plan(width, height, players);
	const name = Math.max(1, Math.min(gap, (width - felt.width) / size, 1.7));
	const die = Math.min(room.width / 4.2, room.height / MIDDLE_DICE, height / 6.5);
	stage.style.setProperty("--name", String(name));
	const sizes = {
		seat: size,
		die,
		duelist: Math.min((room.width - 2.8 * die) / 2, 1.9 * die),
		// Words in the middle keep clear of every name.
		clear: Math.max(2.4 * die, clear(MIDDLE_DICE * die, name * size)),
		wide: clear(2.4 * die, name * size),
	};
	for (const [key, px] of Object.entries(sizes)) stage.style.setProperty(`--${key}`, `${px}px`);
	const crowded = size < SMALLEST_NAMED_SEAT && players > 6;
	stage.classList.toggle("crowded", crowded);
	stage.classList.toggle("roomy", crowded || (players > 4 && sizes.duelist > 0.9 * size));
	stage.classList.toggle("low", die < SMALLEST_DIE_WITH_BANNER);
	stage.classList.toggle("packed", size < SMALLEST_COUNTED_SEAT);
	Object.assign($(".felt").style, {
		width: `${felt.width}px`,
		height: `${felt.height}px`,
		borderRadius: `${corner}px`,
	});

	/** @param {HTMLElement} element @param {number} seat */
	const place = (element, seat) => {
		const { x, y, heading } = at((seat - nearest + players) % players);
		Object.assign(element.style, { left: `${width / 2 + x}px`, top: `${height / 2 + y}px` });
		return heading;
	};
	/** @type {HTMLElement[]} */ ([...seats.children]).forEach(place);
	fill(arrows);
	for (let seat = 0; seat < players && gap > 1.12; seat++) {
		const arrow = arrows.appendChild(make("span", "arrow", "➤"));
		arrow.style.transform = `translate(-50%, -50%) rotate(${place(arrow, seat + 0.5)}rad)`;
	}
}

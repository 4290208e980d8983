// The ring of seats round a table, with arrows that show the direction of play. The seats go
// clockwise, so a player who faces the middle has the next player on their left.
import { $, fill, make, setLengths, syncChildren, toggleClasses } from "../../lib/dom.js";
import { plan } from "../../lib/geometry.js";
import { drawSeat, makeSeat } from "../seat/seat.js";

/** The smallest seat, in pixels, that has room for a name. */
const SMALLEST_NAMED_SEAT = 48;
/** The smallest seat, in pixels, that has room for its number of chips. */
const SMALLEST_COUNTED_SEAT = 17;
/** The height of everything in the middle of the table, as a multiple of a die's height. */
const MIDDLE_DICE = 4.3;

/** @typedef {import("../seat/seat.js").SeatView} SeatView */

/**
 * The room that the seats leave for the rest of the table.
 * @typedef {object} Layout
 * @property {Record<string, number>} lengths The custom properties that styles/felt.css describes.
 * @property {boolean} crowded The seats are too small to show names.
 * @property {boolean} roomForDuel The last two players would be about as large or larger in the
 *   middle of the table, so they are shown there.
 */

/**
 * @param {HTMLElement} root
 * @param {(layout: Layout) => void} onLayout Called whenever the seats have been placed again.
 * @param {(name: string) => void} [onTap] Called for a tap on a seat that is `tappable`.
 */
export function createRing(root, onLayout, onTap) {
	/** @type {SeatView[]} */
	let views = [];
	/** @type {HTMLElement[]} */
	let seats = [];
	let options = { nearest: 0, endgame: false, duel: false };
	let [crowded, uncounted, roomForDuel] = [false, false, false];
	let lastSeating = "";
	/**
	 * Each seat's centre, from the centre of the table. A seat may still be sliding to that place.
	 * @type {{x: number, y: number}[]}
	 */
	let centres = [];

	function drawSeats() {
		const { endgame, duel } = options;
		views.forEach((view, n) => {
			const out = view.chips === 0;
			const inMiddle = duel && roomForDuel && !crowded && !out;
			drawSeat(seats[n], { ...view, crowded, compact: crowded, uncounted, bare: inMiddle });
			seats[n].toggleAttribute("data-tappable", Boolean(view.tappable));
			seats[n].onclick = view.tappable ? () => onTap?.(view.name) : null;
			toggleClasses(seats[n], {
				larger: endgame && !out,
				smaller: endgame && out && !view.hopeful,
				faded: inMiddle && !view.target,
			});
		});
	}

	function layOut() {
		const { width, height } = root.getBoundingClientRect();
		const players = seats.length;
		if (!width || !height) return;
		const { size, at, clear, gap, felt, corner, room } = plan(width, height, players);
		const nameWidth = Math.max(1, Math.min(gap, (width - felt.width) / size, 1.7));
		const die = Math.min(room.width / 4.2, room.height / MIDDLE_DICE, height / 6.5);
		const duelist = Math.min((room.width - 2.8 * die) / 2, 1.9 * die);
		root.style.setProperty("--name-width", String(nameWidth));
		setLengths(root, { seat: size, arrow: 0.3 * die });
		crowded = size < SMALLEST_NAMED_SEAT && players > 6;
		uncounted = size < SMALLEST_COUNTED_SEAT;
		roomForDuel = crowded || (players > 4 && duelist > 0.9 * size);

		/** @param {HTMLElement} element @param {number} seat */
		const place = (element, seat) => {
			const { x, y, heading } = at((seat - options.nearest + players) % players);
			Object.assign(element.style, { left: `${width / 2 + x}px`, top: `${height / 2 + y}px` });
			return heading;
		};
		seats.forEach(place);
		centres = seats.map((_, seat) => at((seat - options.nearest + players) % players));
		const arrows = $(".arrows", root);
		fill(arrows);
		for (let seat = 0; seat < players && gap > 1.12; seat++) {
			const arrow = arrows.appendChild(make("span", "arrow", "➤"));
			arrow.style.transform = `translate(-50%, -50%) rotate(${place(arrow, seat + 0.5)}rad)`;
		}
		drawSeats();

		const lengths = {
			"felt-width": felt.width,
			"felt-height": felt.height,
			"felt-corner": corner,
			die,
			duelist,
			"middle-width": Math.max(2.4 * die, clear(MIDDLE_DICE * die, nameWidth * size)),
			"short-middle-width": clear(2.4 * die, nameWidth * size),
		};
		onLayout({ lengths, crowded, roomForDuel });
	}

	new ResizeObserver(layOut).observe(root);

	return {
		/**
		 * @param {SeatView[]} seated The seats, in clockwise order.
		 * @param {object} [given]
		 * @param {number} [given.nearest] The index of the seat to draw at the bottom of the table.
		 * @param {boolean} [given.endgame] Enlarge the players who have chips, and shrink the others.
		 * @param {boolean} [given.duel] Only two players have chips.
		 */
		draw(seated, { nearest = 0, endgame = false, duel = false } = {}) {
			[views, options] = [seated, { nearest, endgame, duel }];
			const names = views.map((view) => view.name);
			seats = syncChildren($(".seats", root), names, makeSeat);
			drawSeats();
			const seating = JSON.stringify([nearest, names]);
			if (seating !== lastSeating) layOut();
			lastSeating = seating;
		},
		/**
		 * The point on the screen at the centre of a player's seat, or undefined if they have none.
		 * @param {string | null} name
		 */
		centreOf(name) {
			const centre = centres[views.findIndex((view) => view.name === name)];
			const { x, y, width, height } = root.getBoundingClientRect();
			return centre && { x: x + width / 2 + centre.x, y: y + height / 2 + centre.y };
		},
	};
}

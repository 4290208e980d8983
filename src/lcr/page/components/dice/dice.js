// The dice of the last roll, and their tumbling. After a round has been won or the evening has
// ended, an emoji for the result takes their place.
import { makeFace, symbolOf } from "../../lib/avatars.js";
import { $, $$, make, syncChildren, write } from "../../lib/dom.js";
import { skipsMotion } from "../../lib/motion.js";
import { resultEmoji } from "../../state/phrases.js";
import { facesTheRoller, latestWinner, lookOf } from "../../state/selectors.js";

const AT_REST = "translateY(0) rotateX(0) rotateY(0) scale3d(1, 1, 1)";
const BLANK = { filter: ["contrast(0)", "contrast(0)"] };
const FALLING = "cubic-bezier(.4,.5,.7,1)";

/**
 * @param {HTMLElement} root
 * @param {{headingOf: (pass: Replies.Pass) => number}} others
 */
export function createDice(root, { headingOf }) {
	/** @type {Draw} */
	function draw(state) {
		const { turn, table, dice } = state;
		const winner = latestWinner(state);
		if (!turn && (winner || table.over)) {
			const emoji = resultEmoji(state, winner, table.over);
			root.classList.remove("faded");
			syncChildren(root, [emoji], () => make("span", "", emoji));
			return;
		}
		const { step, faces, passes } = turn || table.result ? dice : { faces: "LCR" };
		// Once the table has turned, the last dice fade, because their left is no longer the screen's.
		const isNewTurn = turn && !state.pending && !turn.thrown && turn.task !== "choose";
		root.classList.toggle("faded", Boolean(isNewTurn && facesTheRoller(state)));
		const keys = [...faces].map((face, n) => `${face} ${n} ${step}`);
		syncChildren(root, keys, makeDie).forEach((die, n) => {
			const pass = passes?.find(({ face }) => face === faces[n] && face !== "W");
			const taker = pass && (pass.to ? symbolOf(lookOf(state, pass.to)) : "🍯");
			const picture = taker ?? (passes && faces[n] === "W" ? "👆" : "");
			drawCaption($("small", die), picture, pass ? headingOf(pass) : null);
		});
	}

	/**
	 * Animate the dice falling on to the table, and return one animation for each die.
	 * @param {number} duration The milliseconds until the last die has landed.
	 * @param {boolean} oneByOne Whether each die waits until the one before it has landed.
	 */
	function tumble(duration, oneByOne) {
		const spin = () => (Math.random() < 0.5 ? -1 : 1) * (400 + 300 * Math.random());
		const cubes = $$(".cube", root);
		const each = oneByOne ? duration / cubes.length : duration;
		// With reduced motion, each die is blank for as long as it would have tumbled. Otherwise this
		// screen would show the result while the other screens in the room were still hiding it.
		if (skipsMotion()) return cubes.map((cube, n) => cube.animate(BLANK, (n + 1) * each));
		const thrown = () => `translateY(-0.9em) rotateX(${spin()}deg) rotateY(${spin()}deg)`;
		return cubes.map((cube, n) =>
			cube.animate(
				// Dice that fall one by one start at size zero, so that a waiting die shows no face.
				{ transform: [`${thrown()} scale3d(${oneByOne ? "0, 0, 0" : "1, 1, 1"})`, AT_REST] },
				{ duration: each, delay: oneByOne ? n * each : 0, fill: "backwards", easing: FALLING },
			),
		);
	}

	return { draw, tumble };
}

/** @param {string} key The die's key, whose first character is the face that was rolled. */
function makeDie([face]) {
	const cube = make("div", "cube", ...[face, ..."LCR.."].map(makeFace));
	return make("div", "die", cube, make("small", "", make("span", "way", "➜"), make("b")));
}

/**
 * Draw where a die's chip goes: an arrow that points the way it flies on this screen, and beyond
 * the arrow the pot or the taker's animal.
 * @param {HTMLElement} caption
 * @param {string} taker
 * @param {number | null} heading In radians, clockwise from the right. Null gives no arrow.
 */
function drawCaption(caption, taker, heading) {
	const [way, picture] = [$(".way", caption), $("b", caption)];
	write(picture, taker);
	way.hidden = heading === null;
	way.style.transform = `rotate(${heading}rad)`;
	caption.classList.toggle("leftwards", Math.cos(heading ?? 0) < 0);
}

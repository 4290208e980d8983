// The panel in which a child passes her own chips, one die at a time. She taps the neighbour or the
// pot that each die means, or drags the chip there. The dice are thrown already, so nothing that she
// does changes the roll. It is played once the last chip has been passed.
import { drawAvatar } from "../../lib/avatars.js";
import { $, $$, write } from "../../lib/dom.js";
import { makeDraggable } from "../../lib/drag.js";
import { skipsMotion } from "../../lib/motion.js";
import { say, sentences } from "../../lib/words.js";
import { lookOf, passesByHand, seatOf } from "../../state/selectors.js";

/**
 * @typedef {object} Others
 * @property {ReturnType<typeof import("../sound/sound.js").createSound>} sound
 * @property {ReturnType<typeof import("../effects/effects.js").createEffects>} effects
 * @property {(name: string | null) => {x: number, y: number}} centreOf
 */

const FLIGHT_MS = 450;
/** @type {Record<string, string>} */
const PROMPTS = { L: "page.pass_left", C: "page.pass_center", R: "page.pass_right" };

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {Others} others
 */
export function createPassing(root, { store, move, announce }, { sound, effects, centreOf }) {
	const [buttons, chip, face] = [$$(".places button", root), $(".chip", root), $(".face", root)];
	/** What the child has just been told about the place that she picked. */
	let verdict = "";

	/** The names on the roller's left and right, with null for the pot between them. */
	function places() {
		const roller = seatOf(store.state, store.state.turn?.player);
		return [roller?.left ?? null, null, roller?.right ?? null];
	}

	const playTheRoll = () => move({ type: "roll", step: store.state.step });

	/** @param {string | null} to A player, or null for the pot. */
	function passTo(to) {
		const { state } = store;
		const passes = passesByHand(state);
		const pass = passes[state.passed];
		if (state.pending || !pass) return;
		if (to !== pass.to) {
			const [left, , right] = places();
			const key = !to ? "page.thats_the_pot" : to === left ? "page.thats_left" : "page.thats_right";
			verdict =
				to && to !== left && to !== right ? say("page.thats_who", { player: to }) : say(key);
			sound.play("miss");
			store.dispatch({ type: "missed" });
			return prompt();
		}
		verdict = say("page.well_done");
		if (!skipsMotion()) effects.flyChips([pass], FLIGHT_MS);
		effects.cheer(to, "🎉");
		sound.play("back");
		store.dispatch({ type: "passed", pass });
		prompt();
		if (pass === passes[passes.length - 1]) playTheRoll();
	}

	/** Say how the last try went, and what the next die means. */
	function prompt() {
		const pass = passesByHand(store.state)[store.state.passed];
		const words = sentences(verdict, pass ? say(PROMPTS[pass.face]) : "");
		write($("p", root), words);
		announce(words);
		sound.speak(words);
		verdict = "";
	}

	buttons.forEach((button, n) => {
		button.onclick = () => passTo(places()[n]);
	});
	$("#pass-for-me", root).onclick = playTheRoll;
	makeDraggable(chip, (x, y) => {
		// The chip can be dropped on a place's button, or on that place in the picture of the table.
		const distances = places().map((name, n) => {
			const [box, onTable] = [buttons[n].getBoundingClientRect(), centreOf(name)];
			return contains(box, x, y) ? 0 : Math.hypot(onTable.x - x, onTable.y - y);
		});
		const nearest = Math.min(...distances);
		if (nearest < chip.offsetWidth) passTo(places()[distances.indexOf(nearest)]);
		else prompt();
	});

	/** @type {Draw} */
	function draw(state, before) {
		const [passes, wasHidden] = [passesByHand(state), root.hidden];
		root.hidden = !passes.length;
		if (root.hidden) return;
		const pass = passes[state.passed];
		// If she passed her last chip while the connection was down, the roll is still to be played.
		if (!pass && state.connection === "open" && before.connection !== "open") playTheRoll();
		places().forEach((name, n) => {
			buttons[n].classList.toggle("glowing", state.missed && pass?.to === name);
			if (!name) return;
			drawAvatar($(".avatar", buttons[n]), lookOf(state, name));
			buttons[n].setAttribute("aria-label", name);
		});
		chip.style.visibility = face.style.visibility = pass ? "" : "hidden";
		write(face, pass?.face ?? "");
		face.dataset.face = pass?.face;
		if (wasHidden) prompt();
	}

	return { draw, passTo, focus: () => root.focus({ preventScroll: true }) };
}

/** @param {DOMRect} box @param {number} x @param {number} y */
const contains = (box, x, y) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

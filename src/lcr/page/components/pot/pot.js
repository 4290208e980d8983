// The pot in the middle of the table: a pile of chips, and a label that says what it is worth.
import { $, indexKeys, make, syncChildren, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";

const MAX_DRAWN_CHIPS = 90;

/** @param {HTMLElement} root @returns {Component} */
export const createPot = (root) => ({
	draw(state) {
		const { turn, pot, worth } = state;
		const { carried, carried_worth, ring, terms } = state.table;
		const chips = (turn ? pot : 0) + carried;
		const carriedWorth = carried_worth && say("page.carried", { carried: carried_worth });
		const label = (turn ? worth : carriedWorth) || potInChips(state);
		write($("b", root), label);
		root.style.setProperty("--full", String(chips / (ring.length * terms.rules.chips + carried)));
		root.style.setProperty("--letters", String(label.length));
		syncChildren($(".pile", root), indexKeys(Math.min(chips, MAX_DRAWN_CHIPS)), makeChip);
	},
});

/**
 * The pot's size in chips, as text. It mentions any chips that were carried over from a round
 * which nobody won.
 * @param {State} state
 */
export function potInChips({ turn, pot, table: { carried } }) {
	const inPlay = carried ? "label.pot_and_carried" : "label.pot";
	return say(turn ? inPlay : "page.carried", { pot, carried });
}

/**
 * The chips lie in layers of 30. Each layer spirals out from the centre, and is narrower and
 * higher than the one below it.
 * @param {string} key The chip's index in the pile.
 */
function makeChip(key) {
	const [chip, n] = [make("i", "chip"), Number(key)];
	const far = 7.4 * Math.sqrt(n % 30) * (1 - Math.floor(n / 30) / 4);
	chip.style.left = `${50 + far * Math.cos(n * 2.4)}%`;
	chip.style.top = `${48 + 0.8 * far * Math.sin(n * 2.4) - 12 * Math.floor(n / 30)}%`;
	return chip;
}

// One seat: its animal, name, chips and chance.
import { colourOf, dress } from "../lib/avatars.js";
import { $, keep, make, write } from "../lib/dom.js";

const MAX_DRAWN_CHIPS = 6;

/**
 * @typedef {import("../lib/avatars.js").Look & {
 *   name: string, label?: string, chips?: number, chance?: string, wins?: number, net?: string,
 *   down?: boolean, up?: boolean, mine?: boolean, target?: boolean, hopeful?: boolean
 * }} Sitter
 */

export function makeSeat() {
	const parts = ["avatar", "name", "net", "stack", "count", "chance"];
	return make("div", "seat", ...parts.map((part) => make(part === "name" ? "bdi" : "span", part)));
}

/** @param {HTMLElement} seat @param {Sitter} sitter */
export function drawSeat(seat, sitter) {
	dress($(".avatar", seat), sitter);
	seat.style.setProperty("--colour", colourOf(sitter));
	write($(".name", seat), sitter.label ?? sitter.name);
	write($(".count", seat), sitter.chips ?? (sitter.wins ? `👑${sitter.wins}` : ""));
	write($(".net", seat), sitter.net ?? "");
	write($(".chance", seat), sitter.chance ?? "");
	const drawn = Math.min(sitter.chips ?? 0, MAX_DRAWN_CHIPS);
	keep($(".stack", seat), [...Array(drawn).keys()].map(String), () => make("i", "chip"));
	seat.classList.toggle("standing", Boolean(sitter.net));
	seat.classList.toggle("out", sitter.chips === 0);
	for (const state of /** @type {const} */ (["down", "up", "mine", "target", "hopeful"])) {
		seat.classList.toggle(state, Boolean(sitter[state]));
	}
}

// Animals, colours and dice faces, for those who do not read.
import { make, write } from "./dom.js";

const ANIMALS = [..."🦊🐼🐸🦁🐙🐰🦉🐯🐧🦄🐢🐨🐷🦋🦓🐳🐝🐶🦜🦀🦔🐞🐘🐹🐬🦒🐔🐻🐠"];
const BOTS = [..."👻🤖👾👽🎃⛄🛸"];
export const COLOURS = [
	"#8fd3ff",
	"#ffb3d1",
	"#ffe27a",
	"#b5e88f",
	"#7fe8dc",
	"#cdb4ff",
	"#ffbf87",
	"#a9bcff",
	"#ff9d94",
	"#d6f0f5",
];

/** @typedef {{look: number, bot?: boolean, symbol?: string}} Look */

/** @param {Look} who */
export const symbolOf = ({ look, bot, symbol }) =>
	symbol ?? (bot ? BOTS[look % BOTS.length] : ANIMALS[look % ANIMALS.length]);

/** @param {Look} who */
export const colourOf = ({ look }) => COLOURS[look % COLOURS.length];

/** Each animal that is still free or, in a crowd, each in a colour that is. @param {number[]} taken */
export function freeLooks(taken) {
	const sets = Math.ceil((taken.length + 2) / ANIMALS.length);
	return [...Array(sets * ANIMALS.length).keys()].filter((look) => !taken.includes(look));
}

/** @param {HTMLElement} avatar @param {Look} who */
export function dress(avatar, who) {
	write(avatar, symbolOf(who));
	avatar.style.setProperty("--colour", colourOf(who));
}

/** A wild is never a star, which on many boxed dice means Center. @param {string} face */
export const glyph = (face) => (face === "." ? "●" : face);

/** @param {string} face */
export function makeFace(face) {
	const element = make("span", "face", glyph(face));
	element.dataset.face = face;
	return element;
}

// The pictures by which a child who cannot read follows the game: each player's animal and colour,
// and the faces of the dice.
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

/**
 * What a player's avatar is drawn from.
 * @typedef {object} Look
 * @property {number} look A number from the server, which picks both the animal and the colour.
 * @property {boolean} [bot]
 * @property {string} [symbol] Text to show in place of the animal.
 */

/** @param {Look} who */
export const symbolOf = ({ look, bot, symbol }) =>
	symbol ?? (bot ? BOTS[look % BOTS.length] : ANIMALS[look % ANIMALS.length]);

/** @param {Look} who */
export const colourOf = ({ look }) => COLOURS[look % COLOURS.length];

/**
 * The looks that a player can change to. When a table has nearly as many players as there are
 * animals, the animals are offered again in other colours.
 * @param {number[]} taken
 */
export function freeLooks(taken) {
	const sets = Math.ceil((taken.length + 2) / ANIMALS.length);
	return [...Array(sets * ANIMALS.length).keys()].filter((look) => !taken.includes(look));
}

/** @param {HTMLElement} avatar @param {Look} who */
export function drawAvatar(avatar, who) {
	write(avatar, symbolOf(who));
	avatar.style.setProperty("--colour", colourOf(who));
}

/**
 * The character that shows a die's face. A wild is shown as W and not as a star, because on many
 * shop-bought dice a star means Center.
 * @param {string} face
 */
export const glyph = (face) => (face === "." ? "●" : face);

/** @param {string} face */
export function makeFace(face) {
	const element = make("span", "face", glyph(face));
	element.dataset.face = face;
	return element;
}

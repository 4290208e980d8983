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

/** @param {HTMLElement} avatar @param {Look} who */
export function dress(avatar, who) {
  write(avatar, symbolOf(who));
  avatar.style.setProperty("--colour", colourOf(who));
}

/** @param {string} face */
export const glyph = (face) => ({ ".": "●", W: "★" })[face] ?? face;

/** @param {string} face */
export function makeFace(face) {
  const element = make("span", "face", glyph(face));
  element.dataset.face = face;
  return element;
}

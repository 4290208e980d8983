// One player's seat: their animal, name, chips and chance of winning. The parent sets its size
// with the custom property --seat.
import { colourOf, drawAvatar } from "../../lib/avatars.js";
import { $, indexKeys, make, syncChildren, toggleClasses, write } from "../../lib/dom.js";
import {
	chanceOf,
	chipsOf,
	isMine,
	latestWinner,
	lookOf,
	mayActFor,
	passesByHand,
	seatOf,
	wayBackIn,
} from "../../state/selectors.js";

const MAX_DRAWN_CHIPS = 6;

/**
 * What a seat shows, besides the player's look.
 * @typedef {object} SeatDetails
 * @property {string} name
 * @property {string} [label] Text to show in place of the name and chips, as on the odds page.
 * @property {number} [chips]
 * @property {string} [chance]
 * @property {number} [wins]
 * @property {string} [net] What the player has won or lost this evening.
 * @property {boolean} [losing] The player has lost more than they have won.
 * @property {boolean} [highlighted] It is this player's turn, or they have just won.
 * @property {boolean} [mine] The player is on this device.
 * @property {boolean} [target] The current wild can take a chip from this player.
 * @property {boolean} [tappable] A tap on the seat does something.
 * @property {boolean} [glowing] This is where the chip that is being passed by hand should go.
 * @property {boolean} [hopeful] The player is out, but the next roll could pass them a chip.
 * @property {boolean} [crowded] The table is too crowded for names, so `mine` marks the animal.
 * @property {boolean} [compact] Show only the animal and the number of chips.
 * @property {boolean} [uncounted] Leave out the number of chips.
 * @property {boolean} [bare] Hide all but the animal, without moving it.
 */

/** @typedef {import("../../lib/avatars.js").Look & SeatDetails} SeatView */

export const makeSeat = () =>
	make(
		"div",
		"seat",
		make("span", "avatar"),
		make("bdi", "name"),
		make("span", "net"),
		make("span", "chips"),
		make("span", "count"),
		make("span", "chance"),
	);

/** @param {HTMLElement} root @param {SeatView} view */
export function drawSeat(root, view) {
	drawAvatar($(".avatar", root), view);
	root.style.setProperty("--colour", colourOf(view));
	write($(".name", root), view.label ?? view.name);
	write($(".count", root), view.chips ?? (view.wins ? `👑${view.wins}` : ""));
	write($(".net", root), view.net ?? "");
	write($(".chance", root), view.chance ?? "");
	const drawn = Math.min(view.chips ?? 0, MAX_DRAWN_CHIPS);
	syncChildren($(".chips", root), indexKeys(drawn), () => make("i", "chip"));
	toggleClasses(root, {
		labelled: view.label,
		"with-net": view.net,
		out: view.chips === 0,
		losing: view.losing,
		highlighted: view.highlighted,
		mine: view.mine,
		target: view.target,
		glowing: view.glowing,
		hopeful: view.hopeful,
		outlined: view.mine && view.crowded,
		compact: view.compact,
		uncounted: view.uncounted,
		bare: view.bare,
	});
}

/**
 * What a player's seat shows at a table. Between rounds it shows the evening's wins and winnings
 * in place of chips.
 * @param {State} state
 * @param {string} name
 * @returns {SeatView}
 */
export function seatView(state, name) {
	const { turn, table, you } = state;
	const [target, pass] = [turn?.targets.includes(name), passesByHand(state)[state.passed]];
	const standing = turn || !table.played ? undefined : seatOf(state, name);
	return {
		...lookOf(state, name),
		name,
		chips: chipsOf(state, name),
		chance: chanceOf(state, name),
		wins: standing?.wins,
		net: standing?.net,
		losing: standing && standing.net_chips < 0,
		highlighted: name === (turn ? turn.player : latestWinner(state)),
		// When every player shares this device, marking them all would tell the user nothing.
		mine: isMine(state, name) && you.seats.length < table.ring.length,
		target,
		tappable: turn ? target || Boolean(pass && pass.from !== name) : mayActFor(state, name),
		glowing: state.missed && pass?.to === name,
		hopeful: Boolean(wayBackIn(state, name)),
	};
}

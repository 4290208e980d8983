// Text that is derived from the state and that more than one component shows or speaks.
import { symbolOf } from "../lib/avatars.js";
import { say, sentences } from "../lib/words.js";
import { holders, isChoosing, isEndgame, isMine, lookOf, myPayments } from "./selectors.js";

const PLAYERS_LEFT = ["page.one_left", "page.two_left", "page.three_left"];

/**
 * What a screen reader says about the current turn, such as "Mia to roll. You're next."
 * @param {State} state
 */
export function turnInWords(state) {
	const { turn } = state;
	if (!turn) return "";
	if (turn.thrown)
		return isMine(state, turn.player) ? "" : say("page.is_passing", { player: turn.player });
	if (isChoosing(state)) return sentences(turn.prompt, picksLeft(turn), say("page.reach_targets"));
	const next = isMine(state, turn.next) && say("page.you_are_next");
	return sentences(
		turn.prompt,
		turn.hangs,
		isMine(state, turn.player) ? say("page.your_turn") : next,
	);
}

/** @param {Replies.Turn} turn */
export const picksLeft = ({ wilds }) => say("page.picks_left", { count: wilds });

/**
 * What the pot that was just won is worth in money. This is "" when the table has no stake,
 * because the round's result already gives the number of chips.
 * @param {State} state
 */
export const prizeInWords = ({ table: { terms, winner, prize } }) =>
	terms.stake && winner ? say("money.pot_worth", { amount: prize }) : "";

/**
 * The payments to or from this device's players, as sentences.
 * @param {State} state
 */
export const myPaymentsInWords = (state) =>
	sentences(...myPayments(state).map((payment) => state.table.payments[payment]));

/**
 * How many players still have chips, such as "Three still in". It is false until the endgame.
 * @param {State} state
 */
export const howManyLeft = (state) =>
	isEndgame(state) && say(PLAYERS_LEFT[holders(state).length - 1]);

/** @param {State} state @param {string} name */
export const withAnimal = (state, name) => `${symbolOf(lookOf(state, name))} ${name}`;

/**
 * The emoji for a result: a crown for a round or a trophy for the evening, followed by the winner's
 * animal. If nobody won, it is a handshake.
 * @param {State} state
 * @param {string | null} winner
 * @param {boolean} ofEvening
 */
export const resultEmoji = (state, winner, ofEvening) =>
	winner ? (ofEvening ? "🏆" : "👑") + symbolOf(lookOf(state, winner)) : "🤝";

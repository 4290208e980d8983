// The next state, from a reply, a moment of an animation or a tap. Pure: no DOM, clock or storage.
import { mayTapIn } from "./selectors.js";

/** @param {Pick<State, "code" | "isTv" | "muted">} given @returns {State} */
export const startingState = (given) => ({
	...given,
	link: "loading",
	goodbye: null,
	invite: null,
	addresses: [],
	table: /** @type {never} */ (null),
	you: /** @type {never} */ (null),
	turn: null,
	step: -1,
	said: "",
	undo: null,
	chips: [],
	pot: 0,
	worth: "",
	dice: { step: -1, faces: "", passes: null },
	news: null,
	landing: null,
	chances: [],
	advice: null,
	story: null,
	forecast: null,
	awards: [],
	show: [],
	addingPlayer: false,
	choosingForOther: false,
	acceptsNewHost: false,
	tapped: "",
	rest: null,
	leftover: 0,
	speaking: false,
});

/** @param {Replies.Update} update */
export const rollIn = (update) => update.events.find((event) => event.event === "roll");

/** @param {Replies.Update} update */
export const resultIn = (update) => update.events.find((event) => event.event === "round");

/** @param {State} state @param {Action} action @returns {State} */
export function reduce(state, action) {
	switch (action.type) {
		case "welcome": {
			const { invite, addresses } = action;
			return { ...state, link: "open", goodbye: null, invite, addresses };
		}
		case "goodbye":
			return { ...state, link: action.retry ? state.link : "closed", goodbye: action };
		case "link_lost":
			return { ...state, link: action.long ? "long_lost" : "lost" };
		case "you": {
			const satDown = state.you && action.seats.length > state.you.seats.length;
			// The host goes on to the next name, and may be typing it already.
			const addingPlayer = state.addingPlayer && (action.host || !satDown);
			return {
				...state,
				you: action,
				addingPlayer,
				acceptsNewHost: state.acceptsNewHost && !action.host,
			};
		}
		case "update": // whatever is still in the air comes down first
			return throwDice(reveal(landChips(landDice(state))), action);
		case "dice_landed":
			return landDice(state);
		case "chips_landed":
			return landChips(state);
		case "revealed":
			return reveal(state);
		case "chances":
			return {
				...state,
				chances: [...state.chances.filter((old) => old.step !== action.step), action],
			};
		case "advice":
			return { ...state, advice: action };
		case "story":
			return { ...state, story: action };
		case "forecast":
			return { ...state, forecast: action };
		case "awards":
			return { ...state, awards: action.awards };
		case "shown":
			return { ...state, show: state.show.slice(1) };
		case "adding_player":
			return { ...state, addingPlayer: action.on };
		case "choose_for_other":
			return { ...state, choosingForOther: true };
		case "tapped":
			return { ...state, tapped: action.faces };
		case "leftover_tap":
			return {
				...state,
				rest: state.leftover > 1 ? "overtaken" : "own",
				leftover: state.leftover - 1,
			};
		case "rested":
			return { ...state, rest: null };
		case "accept_new_host":
			return { ...state, acceptsNewHost: true };
		case "muted":
			return { ...state, muted: action.on };
		case "speaking":
			return { ...state, speaking: action.on };
		default: // also a reply from a later version, which a page left open may hear
			return state;
	}
}

/** @param {State} state @param {Replies.Update} update @returns {State} */
function throwDice(state, update) {
	const { step, faces } = update;
	const { chips, pot } = resultIn(update) ?? update.turn ?? { chips: [], pot: 0 };
	const dice = step === state.step ? state.dice : { step, faces, passes: null };
	const advice = update.events.some(({ event }) => event === "rename") ? null : state.advice;
	// The last chips of a round land in a pot that is then the prize.
	const worth = update.turn?.worth ?? (update.table?.terms.stake ? update.table.prize : "");
	return { ...state, dice, news: update, landing: { chips, pot, worth }, advice, forecast: null };
}

/** The end of a round stays hidden until its last chips have been seen to move.
 * @param {State} state @returns {State} */
function landDice(state) {
	const { news } = state;
	if (!news) return state;
	const landed = rollIn(news) ? { ...state, dice: { ...state.dice, passes: news.passes } } : state;
	return resultIn(news) ? landed : reveal(landed);
}

/** @param {State} state @returns {State} */
const landChips = (state) => ({ ...state, ...state.landing, landing: null });

/** @param {State} state @returns {State} */
function reveal(state) {
	if (!state.news) return state;
	const { step, turn, said, undo = null, table } = state.news;
	const moved = { said, choosingForOther: false, tapped: "", ...restAfter(state, state.news) };
	return {
		...state,
		...(step === state.step ? {} : moved),
		step,
		turn,
		undo,
		table: table ?? state.table,
		news: null,
		show: showAfter(state, state.news),
		awards: table?.over === false && state.awards.length ? [] : state.awards,
		chances: state.chances.filter((chances) => chances.step >= step),
		addingPlayer: state.addingPlayer && !(turn && !state.turn),
	};
}

/** Only an ending that this screen has seen is shown, and the next move cuts it short.
 * @param {State} state @param {Replies.Update} update @returns {State["show"]} */
function showAfter({ show, step }, update) {
	const endings = update.events.flatMap(({ event }) =>
		event === "round" || event === "evening" ? [event] : [],
	);
	return endings.length || (show.length && update.step !== step) ? endings : show;
}

/** The keys for real dice rest after a move, since a finger may still be on the last roll.
 * @param {State} state @param {Replies.Update} update @returns {Partial<State>} */
function restAfter(state, update) {
	const { table, turn, tapped, rest } = state;
	if (!turn || !table.terms.real_dice || !mayTapIn(state) || rest === "overtaken") return {};
	const leftover = rollIn(update) ? turn.dice - tapped.length : 0;
	return { leftover, rest: !leftover ? "own" : tapped ? "overtaken" : "others" };
}

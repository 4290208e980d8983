// Computes the table page's next state from an action: a reply from the server, a step of an
// animation, or a user's tap. It is pure, so it uses no DOM, clock or storage.
//
// An update from the server is not shown all at once, or the screen would give away a roll while
// its dice were still tumbling. It waits in `state.pending`, and three later actions apply it:
// "dice_landed", "chips_landed" and "revealed". components/playback/playback.js times them.
import { facesTheRoller, mayTapIn, passesByHand } from "./selectors.js";

/** @param {Pick<State, "code" | "isTv" | "muted" | "speaking" | "still">} given @returns {State} */
export const startingState = (given) => ({
	...given,
	connection: "loading",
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
	pending: null,
	landing: null,
	chances: [],
	advice: null,
	story: null,
	forecast: null,
	awards: [],
	reading: null,
	claim: { type: "claim", name: null },
	show: [],
	addingPlayer: false,
	choosingForOther: false,
	acceptsNewHost: false,
	tapped: "",
	keypadPause: null,
	leftoverTaps: 0,
	passed: 0,
	missed: false,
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
			return { ...state, connection: "open", goodbye: null, invite, addresses };
		}
		case "goodbye":
			return { ...state, connection: action.retry ? state.connection : "closed", goodbye: action };
		case "connection_lost":
			return { ...state, connection: action.long ? "long_lost" : "lost" };
		case "you": {
			const satDown = state.you && action.seats.length > state.you.seats.length;
			// A guest's form closes once the new player has sat down. The host's form stays open,
			// because hosts often add several players and may already be typing the next name.
			const addingPlayer = state.addingPlayer && (action.host || !satDown);
			return {
				...state,
				you: action,
				addingPlayer,
				acceptsNewHost: state.acceptsNewHost && !action.host,
			};
		}
		case "update":
			// The previous update may still be animating, so its remaining steps are applied first.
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
		case "reading":
			return { ...state, reading: action };
		case "claimed":
			return { ...state, claim: action.claim };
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
				keypadPause: state.leftoverTaps > 1 ? "overtaken" : "own",
				leftoverTaps: state.leftoverTaps - 1,
			};
		case "pause_ended":
			return { ...state, keypadPause: null };
		case "accept_new_host":
			return { ...state, acceptsNewHost: true };
		case "muted":
		case "speaking":
		case "still":
			return { ...state, [action.type]: action.on };
		case "passed":
			return passByHand(state, action.pass);
		case "missed":
			return { ...state, missed: true };
		default:
			// Unknown replies are ignored too. A page that stays open while the server is upgraded
			// may receive kinds of reply that it does not know.
			return state;
	}
}

/**
 * Begin an update: show its dice, and keep the rest of it for the later steps.
 * @param {State} state
 * @param {Replies.Update} update
 * @returns {State}
 */
function throwDice(state, update) {
	const { step, faces } = update;
	const { chips, pot } = resultIn(update) ?? update.turn ?? { chips: [], pot: 0 };
	const dice = step === state.step ? state.dice : { step, faces, passes: null };
	const renamed = update.events.some(({ event }) => event === "rename" || event === "merge");
	const advice = renamed ? null : state.advice;
	// The update that ends a round has no turn, so the pot's final worth is taken from the prize.
	const worth = update.turn?.worth ?? (update.table?.terms.stake ? update.table.prize : "");
	return {
		...state,
		dice,
		pending: update,
		// The server's counts do not have the chips that are being passed by hand.
		landing:
			step === state.step && state.passed && passesByHand(state).length
				? null
				: { chips, pot, worth },
		advice,
		forecast: null,
	};
}

/**
 * The dice have stopped, so reveal the update, unless its chips must be seen to move first.
 * @param {State} state
 * @returns {State}
 */
function landDice(state) {
	const { pending } = state;
	if (!pending) return state;
	const landed = rollIn(pending)
		? { ...state, dice: { ...state.dice, passes: pending.passes } }
		: state;
	return waitsForChips(state, pending) ? landed : reveal(landed);
}

/**
 * Whether an update stays pending until its chips have landed. One that ends the round does, before
 * the winner is named. So does a roll on a table that turns, before it faces the next player.
 * @param {State} state
 * @param {Replies.Update} update
 */
export const waitsForChips = (state, update) =>
	Boolean(resultIn(update) || (state.turn && update.step !== state.step && facesTheRoller(state)));

/** @param {State} state @param {Replies.Pass} pass @returns {State} */
function passByHand(state, { from, to }) {
	const { ring } = state.table;
	const chips = state.chips.map(
		(n, seat) => n + Number(ring[seat] === to) - Number(ring[seat] === from),
	);
	return { ...state, chips, pot: state.pot + Number(!to), passed: state.passed + 1, missed: false };
}

/** @param {State} state @returns {State} */
const landChips = (state) => ({ ...state, ...state.landing, landing: null });

/**
 * Apply the pending update, apart from its chip counts, which `landChips` applies.
 * @param {State} state
 * @returns {State}
 */
function reveal(state) {
	if (!state.pending) return state;
	const { step, turn, said, undo = null, table } = state.pending;
	const fresh = { choosingForOther: false, tapped: "", passed: 0, missed: false };
	const moved = { said, ...fresh, ...pauseAfter(state, state.pending) };
	return {
		...state,
		...(step === state.step ? {} : moved),
		step,
		turn,
		undo,
		table: table ?? state.table,
		pending: null,
		show: showAfter(state, state.pending),
		awards: table?.over === false && state.awards.length ? [] : state.awards,
		chances: state.chances.filter((chances) => chances.step >= step),
		addingPlayer: state.addingPlayer && !(turn && !state.turn),
	};
}

/**
 * The full-screen result cards to show after an update. They come from its events, so a screen that
 * is opened after a round has ended shows none. The next move dismisses any that remain.
 * @param {State} state
 * @param {Replies.Update} update
 * @returns {State["show"]}
 */
function showAfter({ show, step }, update) {
	const endings = update.events.flatMap(({ event }) =>
		event === "round" || event === "evening" ? [event] : [],
	);
	return endings.length || (show.length && update.step !== step) ? endings : show;
}

/**
 * Pause the keypad for real dice after a move. The user may still be tapping in the roll that has
 * just been recorded, and those taps must not become the next player's roll.
 * @param {State} state
 * @param {Replies.Update} update
 * @returns {Partial<State>}
 */
function pauseAfter(state, update) {
	const { table, turn, tapped, keypadPause } = state;
	if (!turn || !table.terms.real_dice || !mayTapIn(state) || keypadPause === "overtaken") return {};
	const leftoverTaps = rollIn(update) ? turn.dice - tapped.length : 0;
	return { leftoverTaps, keypadPause: !leftoverTaps ? "own" : tapped ? "overtaken" : "others" };
}

// Plays each update from the server as a sequence: the dice tumble, the dice land, the chips fly,
// and the outcome is announced. This component has no elements. It dispatches the actions that
// reveal the update step by step, and asks other components for the animations and sounds.
//
// When a roll could end the round, the server sets `turn.suspense`, and the dice then fall one at a
// time. Those are called slow dice.
import { skipsMotion } from "../../lib/motion.js";
import { say, sentences } from "../../lib/words.js";
import { howManyLeft, myPaymentsInWords, prizeInWords, turnInWords } from "../../state/phrases.js";
import { resultIn, rollIn, waitsForChips } from "../../state/reducer.js";
import { isMine, seatOf } from "../../state/selectors.js";

const TUMBLE_MS = 520;
const FLIGHT_MS = 560;
/** How long landed chips stay on the screen before the winner is shown, or the table turns. */
const LAST_LOOK_MS = 700;

/**
 * Returns the function to call with each update.
 * @param {Store} store
 * @param {object} others
 * @param {(words: string) => void} others.announceNews
 * @param {(duration: number, oneByOne: boolean) => Animation[]} others.tumble
 * @param {ReturnType<typeof import("../sound/sound.js").createSound>} others.sound
 * @param {ReturnType<typeof import("../countdown/countdown.js").createCountdown>} others.countdown
 * @param {ReturnType<typeof import("../effects/effects.js").createEffects>} others.effects
 * @returns {(update: Replies.Update) => void}
 */
export function createPlayback(store, { announceNews, tumble, sound, countdown, effects }) {
	const { play, speak } = sound;
	/**
	 * The remaining stages of the current update, each with the milliseconds to wait before it.
	 * @type {[pause: number, stage: () => void][]}
	 */
	let stages = [];
	let timer = 0;
	/** Whether the current update's dice were read aloud before its outcome was revealed. */
	let diceAreSpoken = false;

	function runStages() {
		while (stages[0]?.[0] === 0) stages.shift()?.[1]();
		if (!stages.length) return;
		timer = setTimeout(() => {
			stages[0][0] = 0;
			store.batch(runStages);
		}, stages[0][0]);
	}

	/**
	 * Dispatch a stage's action. If that reveals the update's outcome, announce it.
	 * @param {"dice_landed" | "revealed"} type
	 */
	function advance(type) {
		const before = store.state;
		store.dispatch({ type });
		if (before.pending && !store.state.pending)
			announceOutcome(before.pending, store.state, before);
	}

	/** @param {Replies.Update} update @param {State} state @param {State} before */
	function announceOutcome(update, state, before) {
		const { said, events, turn } = update;
		const moved = state.step !== before.step;
		// At the automatic pace, rolls come faster than they can be spoken. A screen reader is then told
		// only when one of this device's players goes out or comes back in.
		const tooFast = turn && moved && state.table.options.pace === "automatic";
		const ended = events.some((event) => event.event === "evening");
		const prize = !ended && events.some(isVictory) && prizeInWords(state);
		const news = sentences(
			said,
			prize,
			ended && myPaymentsInWords(state),
			moved && turnInWords(state),
		);
		if (!tooFast && news) announceNews(news);
		else if (events.some((event) => isMyOutOrBackIn(state, event))) announceNews(said);
		const next = moved && nextTurnAloud(state, before);
		const aloud = sentences(!diceAreSpoken && spoken(update), prize, next);
		if (aloud && !tooFast) speak(aloud, diceAreSpoken);
		if (moved && !tooFast && isMine(state, turn?.player) && !turn?.thrown) {
			play("turn");
			if (before.table) navigator.vibrate?.(80);
		}
		if (events.some(isVictory)) play("win");
		if (moved) countdown.restart(state, before.turn?.suspense ?? 0, remind);
	}

	/** @param {string} player */
	function remind(player) {
		play("turn");
		effects.cheer(player, say("page.cheer_turn"));
		announceNews(turnInWords(store.state));
	}

	/** @param {Replies.Update} update */
	function landChips({ passes, events }) {
		store.dispatch({ type: "chips_landed" });
		if (passes.length) play("chip");
		for (const event of events) {
			if (event.event !== "back_in" || document.hidden) continue;
			effects.cheer(event.player, say("page.cheer_back_in"));
			play("back");
		}
	}

	/** @param {Replies.Update} update */
	function start(update) {
		/** @type {Animation[]} */
		let tumbling = [];
		let [tumbleMs, slow] = [0, 0];
		store.batch(() => {
			// Any remaining stages of the previous update run at once, so that the screen is never more
			// than one move behind the server.
			clearTimeout(timer);
			for (const [, stage] of stages.splice(0)) stage();

			const { turn, table, step, passed } = store.state;
			// Dice whose chips are passed by hand tumble when they are thrown, and not again when the
			// roll is played. Nor do the chips fly twice.
			const isThrow = turn && update.turn?.thrown && update.step !== step;
			const roll = !turn?.thrown && (rollIn(update) || isThrow);
			const passes = update.passes.slice(passed);
			const lingers = waitsForChips(store.state, update) && !update.turn?.thrown;
			diceAreSpoken = false;
			const still = skipsMotion() || !turn || !(roll || update.passes.length);
			const speed = still ? 0 : Math.min(1, (900 * table.beat) / (TUMBLE_MS + FLIGHT_MS));
			// `turn` is still the turn from before the roll. So the dice are slow whenever the roll could
			// have ended the round, and their speed does not give away whether it did.
			slow = roll && !document.hidden ? 1000 * (turn?.suspense ?? 0) : 0;
			if (roll && !table.terms.real_dice) tumbleMs = slow || speed * TUMBLE_MS;
			if (roll) play(slow ? "drum" : "dice");
			const landDice = () => {
				for (const animation of tumbling) animation.finish();
				if (speed) effects.flyChips(passes, speed * FLIGHT_MS);
				advance("dice_landed");
				if (!store.state.pending || resultIn(update) || !update.said) return;
				diceAreSpoken = true;
				// A child who has passed the chips herself has heard each die already.
				speak(passed ? outOrBackIn(update) : spoken(update), passed > 0);
			};
			stages = [
				[tumbleMs, landDice],
				[passes.length ? speed * FLIGHT_MS : 0, () => landChips(update)],
				[lingers ? speed * LAST_LOOK_MS * (passed ? 2 : 1) : 0, () => advance("revealed")],
			];
			store.dispatch(update);
			runStages();
		});
		if (tumbleMs) tumbling = tumble(tumbleMs, slow > 0);
		for (const die of slow ? tumbling.slice(0, -1) : []) die.onfinish = () => play("drum");
	}

	/**
	 * Updates that are held back until the slow dice on the screen have landed.
	 * @type {Replies.Update[]}
	 */
	const waiting = [];
	const catchUp = () => waiting.splice(0).forEach(start);
	store.subscribe(({ pending }, before) => before.pending && !pending && queueMicrotask(catchUp));

	return (update) => {
		const { pending, turn, isTv } = store.state;
		waiting.push(update);
		// Starting an update cuts the slow dice short, so some updates wait for them. A move never
		// waits. On a TV every other update does. On other screens only "a player has joined" waits,
		// because any other update may answer something that this user has just done.
		const canWait = pending?.step === update.step && (isTv || update.events[0]?.event === "join");
		if (!(turn?.suspense && canWait)) catchUp();
	};
}

/**
 * An update as it is read aloud. That also names the dots of a roll, for a child who cannot read.
 * @param {Replies.Update} update
 */
function spoken(update) {
	const faces = rollIn(update)?.faces ?? "";
	const count = faces.split(".").length - 1;
	const hasSomeDots = count > 0 && count < faces.length && !resultIn(update);
	return sentences(update.said, hasSomeDots && say("page.dots_stay", { count }));
}

/** @param {Replies.Update} update */
const outOrBackIn = ({ events }) =>
	sentences(
		...events.map((each) => {
			if (each.event === "out") return say("event.out", { player: each.player });
			return each.event === "back_in" && say("event.back_in", { player: each.player });
		}),
	);

/**
 * What is read aloud about the turn that has just begun. A child is only told what to do.
 * @param {State} state
 * @param {State} before
 */
function nextTurnAloud(state, before) {
	const { turn } = state;
	if (!turn || turn.thrown) return "";
	if (!seatOf(state, turn.player)?.passes_own)
		return sentences(endgameInWords(state, before), turn.prompt);
	return turn.task === "choose" ? say("page.tap_an_animal") : turn.prompt;
}

/**
 * What the commentary adds near the end of a round: how many players are left, if that has just
 * changed, and how the next roll could end the round.
 * @param {State} state
 * @param {State} before
 */
function endgameInWords(state, before) {
	const now = howManyLeft({ ...state, chips: state.turn?.chips ?? [] });
	const isNews = now && now !== howManyLeft({ ...before, chips: before.turn?.chips ?? [] });
	return sentences(isNews && now.replace(/\p{L}$/u, "$&."), state.turn?.hangs ?? "");
}

/** @param {State} state @param {Replies.Event} event */
const isMyOutOrBackIn = (state, event) =>
	(event.event === "out" || event.event === "back_in") && isMine(state, event.player);

/** @param {Replies.Event} event */
const isVictory = (event) =>
	(event.event === "round" && event.winner) || (event.event === "evening" && event.champion);

// Plays out each update: the dice tumble, then land, then the chips fly.
import { $ } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { resultIn, rollIn } from "../state/reducer.js";
import { isMine } from "../state/selectors.js";
import { myPaymentsInWords, prizeInWords, prompt } from "./announcer.js";
import { howManyLeft } from "./felt.js";
import { cheer, fly, isStill, tumble } from "./motion.js";
import { createSound } from "./sound.js";

const TUMBLE_MS = 520;
const FLIGHT_MS = 560;
const LAST_LOOK_MS = 700;

/** @param {App} app @returns {(update: Replies.Update) => void} */
export function createPlayback({ store, report }) {
	const { play, speak } = createSound(store);
	/** @type {[pause: number, scene: () => void][]} */
	let scenes = [];
	let timer = 0;

	function playScenes() {
		while (scenes[0]?.[0] === 0) scenes.shift()?.[1]();
		if (!scenes.length) return;
		timer = setTimeout(() => {
			scenes[0][0] = 0;
			store.together(playScenes);
		}, scenes[0][0]);
	}

	/** Take the next step of an update, and tell its news if that is now out.
	 * @param {"dice_landed" | "revealed"} type */
	function advance(type) {
		const before = store.state;
		store.dispatch({ type });
		if (before.news && !store.state.news) tell(before.news, store.state, before);
	}

	/** @param {Replies.Update} update @param {State} state @param {State} before */
	function tell({ said, events, turn }, state, before) {
		const moved = state.step !== before.step;
		// When the table rolls for everyone, no voice could keep up with every roll.
		const racing = turn && moved && state.table.options.pace === "automatic";
		const ended = events.some((event) => event.event === "evening");
		const prize = !ended && events.some(isVictory) && prizeInWords(state);
		const news = sentences(said, prize, ended && myPaymentsInWords(state), moved && prompt(state));
		if (!racing && news) report(news);
		else if (events.some((event) => isMyFate(state, event))) report(said);
		if (said && !racing) speak(sentences(said, prize, moved && buildUp(state, before)));
		if (moved && !racing && isMine(state, turn?.player)) {
			play("turn");
			if (before.table) navigator.vibrate?.(80);
		}
		if (events.some(isVictory)) play("win");
		if (moved) windClock(state, before.turn?.suspense ?? 0, remind);
	}

	/** @param {string} player */
	function remind(player) {
		play("turn");
		cheer(player, say("page.cheer_turn"));
		report(prompt(store.state));
	}

	/** @param {Replies.Update} update */
	function landChips({ passes, events }) {
		store.dispatch({ type: "chips_landed" });
		if (passes.length) play("chip");
		for (const event of events) {
			if (event.event !== "back_in" || document.hidden) continue;
			cheer(event.player, say("page.cheer_back_in"));
			play("back");
		}
	}

	/** @param {Replies.Update} update */
	function playOut(update) {
		/** @type {Animation[]} */
		let tumbling = [];
		let [airborne, slow] = [0, 0];
		store.together(() => {
			// Whatever is still playing jumps to its end, so the screen is never more than a move behind.
			clearTimeout(timer);
			for (const [, scene] of scenes.splice(0)) scene();

			const [{ turn, table }, { passes }, roll] = [store.state, update, rollIn(update)];
			const still = isStill() || !turn || !(roll || passes.length);
			const speed = still ? 0 : Math.min(1, (900 * table.beat) / (TUMBLE_MS + FLIGHT_MS));
			// Slow dice go by what could have come, never by what did.
			slow = roll && !document.hidden ? 1000 * (turn?.suspense ?? 0) : 0;
			if (roll && !table.terms.real_dice) airborne = slow || speed * TUMBLE_MS;
			if (roll) play(slow ? "drum" : "dice");
			const landDice = () => {
				for (const animation of tumbling) animation.finish();
				if (speed) fly(passes, speed * FLIGHT_MS);
				advance("dice_landed");
			};
			scenes = [
				[airborne, landDice],
				[passes.length ? speed * FLIGHT_MS : 0, () => landChips(update)],
				[resultIn(update) ? speed * LAST_LOOK_MS : 0, () => advance("revealed")],
			];
			store.dispatch(update);
			playScenes();
		});
		if (airborne) tumbling = tumble(airborne, slow > 0);
		for (const die of slow ? tumbling.slice(0, -1) : []) die.onfinish = () => play("drum");
	}

	/** Updates that wait for slow dice: a latecomer, or on a TV all but a move.
	 * @type {Replies.Update[]} */
	const waiting = [];
	const catchUp = () => waiting.splice(0).forEach(playOut);
	store.subscribe(({ news }, before) => before.news && !news && queueMicrotask(catchUp));

	return (update) => {
		const { news, turn, isTv } = store.state;
		waiting.push(update);
		const canWait = news?.step === update.step && (isTv || update.events[0]?.event === "join");
		if (!(turn?.suspense && canWait)) catchUp();
	};
}

/** How few are left, if that is news, and what hangs on the next roll.
 * @param {State} state @param {State} before */
function buildUp(state, before) {
	const now = howManyLeft({ ...state, chips: state.turn?.chips ?? [] });
	const isNews = now && now !== howManyLeft({ ...before, chips: before.turn?.chips ?? [] });
	return sentences(isNews && now.replace(/\p{L}$/u, "$&."), state.turn?.hangs ?? "");
}

/** @param {State} state @param {Replies.Event} event */
const isMyFate = (state, event) =>
	(event.event === "out" || event.event === "back_in") && isMine(state, event.player);

/** @param {Replies.Event} event */
const isVictory = (event) =>
	(event.event === "round" && event.winner) || (event.event === "evening" && event.champion);

/** @param {State} state @param {number} spent Seconds of the wait that were for slow dice.
 * @param {(player: string) => void} remind */
function windClock({ turn, table: { options, terms, beat } }, spent, remind) {
	for (const running of $("#clock").getAnimations()) running.cancel();
	const seconds = terms.real_dice ? options.timer : (turn?.wait ?? 0) - spent;
	if (!turn || seconds <= beat) return;
	const easing = isStill() ? "steps(5)" : "linear";
	const clock = $("#clock").animate(
		{ transform: ["scaleX(1)", "scaleX(0)"] },
		{ duration: 1000 * seconds, easing },
	);
	// Nothing can throw real dice for a player, so the timer only reminds.
	if (terms.real_dice) clock.onfinish = () => remind(turn.player);
}

// The panel for taking a turn: what has just happened, the Roll button, and the child components
// for passing chips by hand, for a wild's targets and for real dice.
import { colourOf, symbolOf } from "../../lib/avatars.js";
import { $, offer, write } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { turnInWords, withAnimal } from "../../state/phrases.js";
import {
	chipsOf,
	isChoosing,
	isEndgame,
	isMine,
	isMyTurn,
	lookOf,
	seatOf,
	takesPart,
	wayBackIn,
} from "../../state/selectors.js";
import { createCountdown } from "../countdown/countdown.js";
import { createKeypad } from "../keypad/keypad.js";
import { createNeighbours } from "../neighbours/neighbours.js";
import { createPassing } from "../passing/passing.js";
import { createWild } from "../wild/wild.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {import("../passing/passing.js").Others} others
 */
export function createControls(root, app, others) {
	const { store, send, move, announce } = app;
	const [roll, rollFor, wake] = [$("#roll", root), $("#roll-for", root), $("#wake", root)];
	const [wildRoot, keypadRoot] = [$("#wild", root), $("#keypad", root)];
	const [wild, keypad] = [createWild(wildRoot, app), createKeypad(keypadRoot, app)];
	const passingRoot = $("#passing", root);
	const passing = createPassing(passingRoot, app, others);
	const neighbours = createNeighbours($("#neighbours", root));

	roll.onclick = () => {
		const { state } = store;
		if (state.pending) return;
		if (!isMyTurn(state)) announce(sentences(say("page.not_yet"), turnInWords(state)));
		else if (state.turn?.task === "choose") wild.focusFirstTarget();
		else move({ type: "roll", step: state.step });
	};
	rollFor.onclick = () => {
		if (store.state.turn?.task === "choose") store.dispatch({ type: "choose_for_other" });
		else move({ type: "roll", step: store.state.step });
		if (wildRoot.hidden) focus();
		else wild.focusFirstTarget();
	};
	wake.onclick = () => send({ type: "autoplay", name: store.state.you.seats[0], on: false });

	/**
	 * Give the keyboard focus to the Roll button. With real dice there is no such button, so the
	 * whole group of targets or keys gets the focus. If one of its buttons got it, a user who presses
	 * Enter out of habit would make a move that they had not chosen.
	 */
	function focus() {
		if (!passingRoot.hidden) return passing.focus();
		[roll, wildRoot, keypadRoot].find((each) => !each.hidden)?.focus({ preventScroll: true });
	}

	/** @param {State} state @param {Replies.Turn} turn */
	function drawButtons(state, { player, task, next, thrown }) {
		const { table, you } = state;
		const [mine, choosing, isWild] = [isMyTurn(state), isChoosing(state), task === "choose"];
		const upNext = !mine && isMine(state, next);
		const who = withAnimal(state, player);
		roll.hidden = table.terms.real_dice || !takesPart(state);
		roll.setAttribute("aria-disabled", String(!mine || isWild));
		// On a shared screen, the tap guard stops one player from rolling for the next.
		const shared = mine && you.seats.length !== 1;
		roll.dataset.means = shared ? player : "";
		roll.toggleAttribute("data-hands-over", shared);
		roll.classList.toggle("shared", shared);
		roll.style.setProperty("--colour", colourOf(lookOf(state, player)));
		write($("i", roll), mine ? `${symbolOf(lookOf(state, player))} ` : "");
		roll.classList.toggle("next", upNext);
		const waiting = upNext ? say("page.next_up") : say("page.waiting_for", { player: who });
		const byKeys = choosing && matchMedia("(hover: hover)").matches && say("page.reach_targets");
		write($("span", roll), byKeys || (mine ? player : outOfChips(state) || waiting));

		const helps = you.host && !mine && !choosing && !seatOf(state, player)?.bot;
		const help = say(isWild ? "page.choose_for" : thrown ? "page.pass_for" : "page.roll_for", {
			player,
		});
		offer(rollFor, helps && (isWild || !table.terms.real_dice) && help);
		const [only, ...more] = you.seats;
		offer(wake, !more.length && seatOf(state, only)?.auto && say("page.wake"));
	}

	/** @type {Draw} */
	function draw(state, before) {
		const { turn } = state;
		root.hidden = !turn;
		keypad.draw(state, before);
		passing.draw(state, before);
		if (!turn) return;
		const isPassing = turn.thrown && say("page.is_passing", { player: turn.player });
		write($("#said", root), isPassing || state.said || turn.prompt);
		offer($("#hangs", root), turn.hangs);
		$("#hope", root).hidden = !isEndgame(state);
		neighbours.draw(state, before);
		drawButtons(state, turn);
		wild.draw(state, before);
		// When real dice show a wild, the focus moves on from the keypad to the wild's targets.
		if (document.activeElement === keypadRoot) focus();
	}

	return {
		draw,
		focus,
		hasFocus: () => root.contains(document.activeElement),
		/** A tap on a seat of the table. @param {string} name */
		onTap: (name) => (passingRoot.hidden ? wild.takeFrom(name) : passing.passTo(name)),
		countdown: createCountdown($("#countdown", root)),
	};
}

/**
 * The Roll button's caption when all of this device's players are out of chips. It says whether
 * the next roll could bring one of them back in. While any of them has chips, this is "".
 * @param {State} state
 */
function outOfChips(state) {
	const chips = state.you.seats.map((name) => chipsOf(state, name));
	if (chips.some(Boolean) || !chips.includes(0)) return "";
	const way = state.you.seats.map((name) => wayBackIn(state, name)).find(Boolean);
	return say(way ? { L: "page.back_on_left", R: "page.back_on_right" }[way] : "page.out_for_now");
}

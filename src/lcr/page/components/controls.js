// Taking a turn: this device's player between their neighbours, and the Roll button.
import { $, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import {
	chanceOf,
	chipsOf,
	isChoosing,
	isEndgame,
	isMine,
	isMyTurn,
	seatOf,
	takesPart,
	wayBackIn,
} from "../state/selectors.js";
import { prompt } from "./announcer.js";
import { sitter, withAnimal } from "./felt.js";
import { createKeypad } from "./keypad.js";
import { drawSeat, makeSeat } from "./seat.js";
import { createWild } from "./wild.js";

/** @param {App} app @returns {Draw} */
export function createControls(app) {
	const { store, send, move, announce } = app;
	const [drawKeypad, drawWild] = [createKeypad(app), createWild(app)];
	const hand = [...$("#hand").children].map((place) => place.appendChild(makeSeat()));

	$("#roll").onclick = () => {
		const { state } = store;
		if (state.news) return;
		if (!isMyTurn(state)) announce(sentences(say("page.not_yet"), prompt(state)));
		else if (state.turn?.task === "choose") $("#wild .targets button").focus();
		else move({ type: "roll", step: state.step });
	};
	$("#roll-for").onclick = () => {
		if (store.state.turn?.task === "choose") store.dispatch({ type: "choose_for_other" });
		else move({ type: "roll", step: store.state.step });
		if ($("#wild").hidden) focusControls();
		else $("#wild .targets button").focus();
	};
	$("#wake").onclick = () => send({ type: "autoplay", name: store.state.you.seats[0], on: false });

	return (state, before) => {
		const { turn } = state;
		$("#controls").hidden = !turn;
		drawKeypad(state, before);
		if (!turn) return;
		write($("#said"), state.said || turn.prompt);
		offer($("#hangs"), turn.hangs);
		$("#hope").hidden = !isEndgame(state);
		drawHand(state, turn, hand);
		drawButtons(state, turn);
		drawWild(state, before);
		if (document.activeElement === $("#keypad")) focusControls();
	};
}

/** With real dice it is the keys or the targets as a whole, so that a habitual Enter does nothing. */
export function focusControls() {
	const shown = ["#roll", "#wild", "#keypad"].map((id) => $(id)).find((each) => !each.hidden);
	shown?.focus({ preventScroll: true });
}

/** @param {State} state @param {Replies.Turn} turn @param {HTMLElement[]} hand */
function drawHand(state, turn, hand) {
	const { ring } = state.table;
	const from = state.you.seats.length > 1 ? ring.indexOf(turn.player) : 0;
	const name = [...ring.slice(from), ...ring].find((each) => isMine(state, each));
	const me = seatOf(state, name);
	$("#hand").hidden = !me || Boolean(turn.hangs) || (me.auto && state.you.seats.length === 1);
	if (!me) return;
	[me.left, me.name, me.right].forEach((each, n) => {
		drawSeat(hand[n], sitter(state, each ?? ""));
	});
	write($("#hand .tag:not([data-face])"), chanceOf(state, me.name));
}

/** @param {State} state @param {Replies.Turn} turn */
function drawButtons(state, { player, task, next }) {
	const { table, you } = state;
	const [mine, choosing, wild] = [isMyTurn(state), isChoosing(state), task === "choose"];
	const upNext = !mine && isMine(state, next);
	const who = withAnimal(state, player);
	const roll = $("#roll");
	roll.hidden = table.terms.real_dice || !takesPart(state);
	roll.setAttribute("aria-disabled", String(!mine || wild));
	// On a device with one seat, Roll always means the same, so it is never held off as new.
	roll.dataset.means = mine && you.seats.length !== 1 ? player : "";
	roll.classList.toggle("next", upNext);
	const waiting = upNext ? say("page.next_up") : say("page.waiting_for", { player: who });
	const byKeys = choosing && matchMedia("(hover: hover)").matches && say("page.reach_targets");
	write($("span", roll), byKeys || (mine ? who : hope(state) || waiting));

	const helps = you.host && !mine && !choosing && !seatOf(state, player)?.bot;
	const help = say(wild ? "page.choose_for" : "page.roll_for", { player });
	offer($("#roll-for"), helps && (wild || !table.terms.real_dice) && help);
	const [only, ...others] = you.seats;
	offer($("#wake"), !others.length && seatOf(state, only)?.auto && say("page.wake"));
}

/** For a device whose players have no chips. @param {State} state */
function hope(state) {
	const chips = state.you.seats.map((name) => chipsOf(state, name));
	if (chips.some(Boolean) || !chips.includes(0)) return "";
	const way = state.you.seats.map((name) => wayBackIn(state, name)).find(Boolean);
	return say(way ? { L: "page.back_on_left", R: "page.back_on_right" }[way] : "page.out_for_now");
}

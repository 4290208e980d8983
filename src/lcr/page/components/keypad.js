// Tapping or typing in real dice, and taking a roll back.
import { glyph } from "../lib/avatars.js";
import { topLayer } from "../lib/dialogs.js";
import { $, keep, make, offer, write } from "../lib/dom.js";
import { DOUBLE_TAP_MS } from "../lib/taps.js";
import { say } from "../lib/words.js";
import { mayActFor, mayTapIn, takesPart } from "../state/selectors.js";
import { prompt } from "./announcer.js";

// A run of taps belongs to the roll that it began on, and real dice take a while to throw again.
const REST_MS = { own: DOUBLE_TAP_MS, others: 1200, overtaken: 3000 };

/** @param {App} app @returns {Draw} */
export function createKeypad({ store, send, move, announce }) {
	const [keypad, undo] = [$("#keypad"), $("#undo")];
	let resting = 0;

	/** @param {string} face */
	async function tap(face) {
		const { state } = store;
		const { turn, step, tapped } = state;
		if (state.rest) return;
		if (!mayTapIn(state)) return announce(prompt(state));
		if (!isLive(state)) return;
		const faces = tapped + face;
		store.dispatch({ type: "tapped", faces });
		if (faces.length !== turn?.dice) return;
		await send({ type: "roll", step, faces });
		if (store.state.step === step && !store.state.news) clear();
	}

	function countLeftover() {
		if (!store.state.rest || store.state.rest === "own") return;
		store.dispatch({ type: "leftover_tap" });
		timeRest(store.state);
	}

	/** @param {State} state */
	function timeRest({ rest }) {
		clearTimeout(resting);
		if (rest) resting = setTimeout(() => store.dispatch({ type: "rested" }), REST_MS[rest]);
	}

	const clear = () => store.dispatch({ type: "tapped", faces: "" });

	/** @param {string} key What the button shows, then the face that it stands for. */
	function makeKey([label, face]) {
		const button = make("button", "", glyph(label));
		const name = { ".": "page.key_dot", W: "page.wild" }[label];
		button.dataset.face = face;
		button.setAttribute("aria-label", name ? say(name) : label);
		button.onclick = () => tap(face);
		return button;
	}

	// On the whole row, since a tap passes through a key that has just moved.
	$(".keys", keypad).onclick = countLeftover;
	undo.onclick = () => move({ type: "undo", step: store.state.step });
	$("#clear").onclick = () => {
		keypad.focus();
		if (isLive(store.state)) clear();
	};
	addEventListener("keydown", (event) => {
		const { state } = store;
		const elsewhere =
			topLayer() !== document.body || document.activeElement?.matches("input, select");
		if (!keypad.offsetParent || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
		const face = state.table.shortcuts[event.key.toLowerCase()];
		if (face || event.key === "Backspace") event.preventDefault();
		if (face && !event.repeat) {
			tap(face);
			countLeftover();
		}
		if (event.key === "Backspace" && isLive(state)) {
			store.dispatch({ type: "tapped", faces: state.tapped.slice(0, -1) });
		}
	});

	return (state, before) => {
		const { turn, table, tapped, rest } = state;
		if (state.step !== before.step) timeRest(state);
		offer(undo, mayActFor(state, state.undo) && say("page.undo", { player: state.undo }));
		undo.dataset.means = String(state.step);
		const home = $(turn ? "#keypad .row" : "#result");
		if (undo.parentElement !== home) home.append(undo);
		keypad.hidden = !table.terms.real_dice || !takesPart(state);
		if (!turn) return;

		const open = mayTapIn(state) && rest !== "overtaken";
		const closed = rest === "overtaken" ? say("page.already_in") : turn.prompt;
		write(
			$("legend", keypad),
			open ? say("page.tap_in", { player: turn.player, count: turn.dice }) : closed,
		);
		write($("output", keypad), open ? [...tapped.padEnd(turn.dice, "_")].map(glyph).join("") : "");
		$("#clear").style.visibility = tapped && isLive(state) ? "" : "hidden";
		const keys = table.keys.map((key) => key.join(""));
		for (const button of keep($(".keys", keypad), keys, makeKey)) {
			button.setAttribute("aria-disabled", String(!isLive(state)));
		}
	};
}

/** @param {State} state */
const isLive = (state) =>
	mayTapIn(state) && !state.rest && !state.news && state.tapped.length !== state.turn?.dice;

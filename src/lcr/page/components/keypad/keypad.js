// The keypad on which a roll of real dice is entered, one face at a time, by tapping or typing.
import { glyph } from "../../lib/avatars.js";
import { isAnyDialogOpen } from "../../lib/dialogs.js";
import { $, make, syncChildren, write } from "../../lib/dom.js";
import { DOUBLE_TAP_MS } from "../../lib/taps.js";
import { say } from "../../lib/words.js";
import { turnInWords } from "../../state/phrases.js";
import { mayTapIn, takesPart } from "../../state/selectors.js";
import { createUndo } from "../undo/undo.js";

/**
 * How long the keypad ignores taps after a move, for each value of `state.keypadPause`. Two people
 * may be entering the same roll, and the slower one's taps must not become the next player's roll.
 * The pauses cost little, because it takes a while to throw real dice again.
 */
const PAUSE_MS = { own: DOUBLE_TAP_MS, others: 1200, overtaken: 3000 };

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createKeypad(root, app) {
	const { store, send, announce } = app;
	const [keys, clearButton] = [$(".keys", root), $("#clear", root)];
	const undo = createUndo($(".undo", root), app);
	let pauseTimer = 0;

	/**
	 * Add a face to the roll that is being entered, and send the roll once it is complete.
	 * @param {string} face
	 */
	async function tap(face) {
		const { state } = store;
		const { turn, step, tapped } = state;
		if (state.keypadPause) return;
		if (!mayTapIn(state)) return announce(turnInWords(state));
		if (!acceptsTaps(state)) return;
		const faces = tapped + face;
		store.dispatch({ type: "tapped", faces });
		if (faces.length !== turn?.dice) return;
		await send({ type: "roll", step, faces });
		if (store.state.step === step && !store.state.pending) clear();
	}

	/** Count a tap that was meant for a roll which another device has already entered. */
	function countLeftoverTap() {
		if (!store.state.keypadPause || store.state.keypadPause === "own") return;
		store.dispatch({ type: "leftover_tap" });
		restartPauseTimer(store.state);
	}

	/** @param {State} state */
	function restartPauseTimer({ keypadPause }) {
		clearTimeout(pauseTimer);
		if (!keypadPause) return;
		pauseTimer = setTimeout(() => store.dispatch({ type: "pause_ended" }), PAUSE_MS[keypadPause]);
	}

	const clear = () => store.dispatch({ type: "tapped", faces: "" });

	/** @param {string} key Two characters: the button's label, and the face that it enters. */
	function makeKey([label, face]) {
		const button = make("button", "", glyph(label));
		const name = { ".": "page.key_dot", W: "page.wild" }[label];
		// A number has its face under it, so that a wrong numbering is noticed before it moves a chip.
		if (label !== face) button.append(make("small", "", glyph(face)));
		button.dataset.face = face;
		button.setAttribute("aria-label", name ? say(name) : label);
		button.onclick = () => tap(face);
		return button;
	}

	// This handler is on the row of keys and not on each key. While the tap guard blocks a key, a tap
	// on it passes through to the row, and such taps must be counted too.
	keys.onclick = countLeftoverTap;
	clearButton.onclick = () => {
		root.focus();
		if (acceptsTaps(store.state)) clear();
	};
	addEventListener("keydown", (event) => {
		const { state } = store;
		const elsewhere = isAnyDialogOpen() || document.activeElement?.matches("input, select");
		if (!root.offsetParent || elsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
		const face = state.table.shortcuts[event.key.toLowerCase()];
		if (face || event.key === "Backspace") event.preventDefault();
		if (face && !event.repeat) {
			tap(face);
			countLeftoverTap();
		}
		if (event.key === "Backspace" && acceptsTaps(state)) {
			store.dispatch({ type: "tapped", faces: state.tapped.slice(0, -1) });
		}
	});

	/** @type {Draw} */
	function draw(state, before) {
		const { turn, table, tapped, keypadPause } = state;
		if (state.step !== before.step) restartPauseTimer(state);
		undo.draw(state, before);
		root.hidden = !table.terms.real_dice || !takesPart(state);
		if (!turn) return;

		const open = mayTapIn(state) && keypadPause !== "overtaken";
		const whyClosed = keypadPause === "overtaken" ? say("page.already_in") : turn.prompt;
		write(
			$("legend", root),
			open ? say("page.tap_in", { player: turn.player, count: turn.dice }) : whyClosed,
		);
		write($("output", root), open ? [...tapped.padEnd(turn.dice, "_")].map(glyph).join("") : "");
		clearButton.style.visibility = tapped && acceptsTaps(state) ? "" : "hidden";
		const labelled = table.keys.map((key) => key.join(""));
		for (const button of syncChildren(keys, labelled, makeKey)) {
			button.setAttribute("aria-disabled", String(!acceptsTaps(state)));
		}
	}

	return { draw };
}

/** @param {State} state */
const acceptsTaps = (state) =>
	mayTapIn(state) &&
	!state.keypadPause &&
	!state.pending &&
	state.tapped.length !== state.turn?.dice;

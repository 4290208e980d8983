// The button that takes back a mistyped roll of real dice. The keypad has one, and so does the
// result, for a roll that ended the round.
import { offer } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { mayActFor } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createUndo(root, { store, move }) {
	root.onclick = () => move({ type: "undo", step: store.state.step });
	return {
		draw(state) {
			offer(root, mayActFor(state, state.undo) && say("page.undo", { player: state.undo }));
			// After each move the button undoes a different roll, so the tap guard must treat it as new.
			root.dataset.means = String(state.step);
		},
	};
}

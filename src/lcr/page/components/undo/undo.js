// The button that takes back a mistyped roll of real dice, or a mistaken win. The keypad and
// "Who won?" each have one, and so does the result, for when those have gone.
import { offer } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { mayActFor } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createUndo(root, { store, move }) {
	root.onclick = () => move({ type: "undo", step: store.state.step });
	return {
		draw(state) {
			const { table, you, undo: player } = state;
			const isWin = table.terms.score_only;
			const allowed = isWin ? you.host && player : mayActFor(state, player);
			offer(root, allowed && say(isWin ? "page.undo_win" : "page.undo", { player }));
			// After each move the button undoes a different one, so the tap guard must treat it as new.
			root.dataset.means = String(state.step);
		},
	};
}

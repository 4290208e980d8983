// At a table that only keeps the score, this card asks the host who won each round.
import { drawAvatar } from "../../lib/avatars.js";
import { $, make, syncChildren, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { lookOf } from "../../state/selectors.js";
import { createUndo } from "../undo/undo.js";

/** With more players than this, the buttons are smaller, so that more of them fit on a phone. */
const MOST_LARGE_BUTTONS = 9;

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{seatTyped: () => Promise<boolean>}} others
 * @returns {Component}
 */
export function createWhoWon(root, app, { seatTyped }) {
	const { store, move } = app;
	const winners = $(".winners", root);
	const undo = createUndo($(".undo", root), app);

	/** @param {string} player */
	function makeWinner(player) {
		const avatar = make("span", "avatar");
		avatar.setAttribute("aria-hidden", "true");
		const button = make("button", "", avatar, make("bdi", "", player));
		button.onclick = async () => {
			// If the button kept the focus, the Enter that dismisses the show would count another round.
			root.focus({ preventScroll: true });
			const { step } = store.state;
			if (await seatTyped()) move({ type: "win", step, player });
		};
		return button;
	}

	/** @type {Draw} */
	function draw(state, before) {
		const { table, you, step } = state;
		root.hidden = !(table.terms.score_only && you.host) || Boolean(table.cannot_deal);
		if (root.hidden) return;
		write($("h2", root), say("label.who_won", { number: table.played + 1 }));
		winners.classList.toggle("many", table.ring.length > MOST_LARGE_BUTTONS);
		syncChildren(winners, table.ring, makeWinner).forEach((button, n) => {
			drawAvatar($(".avatar", button), lookOf(state, table.ring[n]));
			// After each win the button is about another round, so the tap guard must treat it as new.
			button.dataset.means = String(step);
		});
		undo.draw(state, before);
	}

	return { draw };
}

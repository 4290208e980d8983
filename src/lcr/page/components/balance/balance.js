// The card that tells a player who has left during the evening what they owe or are owed.
import { offer } from "../../lib/dom.js";
import { sentences } from "../../lib/words.js";
import { seatOf } from "../../state/selectors.js";

/** @param {HTMLElement} root @returns {Component} */
export const createBalance = (root) => ({
	draw(state) {
		const { table, you } = state;
		const leavers = you.left.flatMap((name) => seatOf(state, name) ?? []);
		const theirs = new Set(leavers.flatMap((seat) => seat.payments));
		const owing = [...theirs].map((payment) => table.payments[payment]);
		const square = leavers.filter((seat) => !seat.payments.length).map((seat) => seat.balance);
		offer(root, !table.over && sentences(...owing, ...square));
	},
});

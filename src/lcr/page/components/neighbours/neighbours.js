// Shows this device's player between their left and right neighbours, so that they can see who
// gets a chip for an L and who gets one for an R.
import { $, write } from "../../lib/dom.js";
import { chanceOf, isMine, seatOf } from "../../state/selectors.js";
import { drawSeat, makeSeat, seatView } from "../seat/seat.js";

/** @param {HTMLElement} root @returns {Component} */
export function createNeighbours(root) {
	const seats = [...root.children].map((box) => box.appendChild(makeSeat()));
	return {
		draw(state) {
			const { table, turn, you } = state;
			if (!turn) return;
			// A device with several players shows the one whose turn it is, or whose turn comes soonest.
			const from = you.seats.length > 1 ? table.ring.indexOf(turn.player) : 0;
			const name = [...table.ring.slice(from), ...table.ring].find((each) => isMine(state, each));
			const me = seatOf(state, name);
			root.hidden = !me || Boolean(turn.hangs) || (me.auto && you.seats.length === 1);
			if (!me) return;
			[me.left, me.name, me.right].forEach((each, n) => {
				drawSeat(seats[n], { ...seatView(state, each ?? ""), chance: "" });
			});
			write($("#my-chance", root), chanceOf(state, me.name));
		},
	};
}

// The card that tells a player who has left during the evening what they owe or are owed. If they
// still pay for someone who is playing on, they can stop that here.
import { $, syncButtons, write } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { seatOf } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export const createBalance = (root, { send }) => ({
	draw(state) {
		const { table, you } = state;
		const leavers = you.left.flatMap((name) => seatOf(state, name) ?? []);
		root.hidden = table.over || !leavers.length;
		const theirs = new Set(leavers.flatMap((seat) => seat.payments));
		const owing = [...theirs].map((payment) => table.payments[payment]);
		const square = leavers.filter((seat) => !seat.payments.length).map((seat) => seat.balance);
		write($("p", root), sentences(...owing, ...square));

		const paidFor = table.seats.filter((seat) => !seat.gone && you.left.includes(seat.purse ?? ""));
		const stopping = paidFor.map(({ name, purse }) => ({
			label: say("page.stop_paying", { player: name, holder: purse }),
			onPress: () => send({ type: "stoppaying", name }),
		}));
		$(".stack", root).hidden = !stopping.length;
		syncButtons($(".stack", root), stopping);
	},
});

// "That's me": the form in which someone asks to have their seat moved to this device, for example
// after changing phones. The request is called a claim, and it waits for the host's approval.
import { $, setOptions, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { say } from "../../lib/words.js";
import { changed, claimable, seatOf } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app */
export function createClaim(root, { store, ask, send, warn }) {
	/** @type {HTMLSelectElement} */
	const claimed = $("#claimed", root);
	const [form, andSit] = [$("form", root), $("#claim-and-sit", root)];
	/** @type {string[]} */
	let earlierSeats = [];

	/**
	 * @param {string} name
	 * @param {boolean} sit Whether a player who has left the table also wants to play again.
	 */
	async function request(name, sit) {
		const reason = await ask({ type: "claim", name, sit });
		if (claimed.offsetParent) explain(claimed, reason);
		else if (reason) warn(reason);
	}

	/**
	 * A player who has left may claim their seat only to see whom to pay. So playing again is a
	 * second button, which appears when such a player's name is picked.
	 * @param {State} state
	 */
	function offerToSit(state) {
		andSit.hidden = !seatOf(state, claimed.value)?.gone || state.table.over;
	}

	form.onsubmit = (event) => {
		event.preventDefault();
		request(claimed.value, false);
	};
	andSit.onclick = () => request(claimed.value, true);
	claimed.onchange = () => offerToSit(store.state);
	$("#claiming button", root).onclick = () => send({ type: "claim", name: null });

	/** @type {Draw} */
	function draw(state, before) {
		const { table, you, addingPlayer } = state;
		if (!changed(state, before, "table", "you", "addingPlayer", "connection")) return;
		const names = claimable(state);
		const wantsSeat = addingPlayer || !(you.host || you.seats.length);
		form.hidden = Boolean(you.claim) || you.barred || !names.length || !wantsSeat;
		root.hidden = form.hidden && !you.claim;
		setOptions(claimed, names, say("page.pick_name"));
		offerToSit(state);
		$("#claiming", root).hidden = !you.claim;
		const waiting = say(you.host_is_here ? "page.claiming" : "page.claiming_no_host", {
			player: you.claim,
		});
		write($("#claiming p", root), you.claim ? waiting : "");
		// A server that has restarted has forgotten the claim, so it is sent again on reconnecting.
		const isBack = state.connection === "open" && before.connection !== "open";
		if (isBack && you.claim && state.claim.name) send(state.claim);

		// Tell the user if another device has taken one of their seats. A name also drops out of
		// `you.seats` when its player is renamed or leaves. Only the new `table`, which the server
		// sends just after `you`, shows which of these happened, so the check waits for it.
		if (table === before.table) return;
		const moved = earlierSeats.find((name) => names.includes(name));
		if (moved) warn(say("page.seat_moved", { player: moved }));
		earlierSeats = you.seats;
	}

	return { draw, request };
}

// "That's me": asking for one's seat on another device, and the host's answer.
import { $, choose, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { changed, claimable, deviceOf, seatOf } from "../state/selectors.js";
import { explain } from "./reasons.js";

/** @param {App} app @returns {Draw} */
export function createClaims({ store, ask, send, warn }) {
	/** @type {HTMLSelectElement} */
	const claimed = $("#claimed");
	/** @type {string[]} */
	let held = [];
	/** @type {Requests.Claim} */
	let latest = { type: "claim", name: null };
	/** @param {string} name @param {boolean} sit */
	async function claim(name, sit) {
		latest = { type: "claim", name, sit };
		const reason = await ask(latest);
		if (claimed.offsetParent) explain(claimed, reason);
		else if (reason) warn(reason);
	}
	/** Someone who has left may want only to see whom to pay. @param {State} state */
	function offerToSit(state) {
		$("#claim-and-sit").hidden = !seatOf(state, claimed.value)?.gone || state.table.over;
	}
	$("#claim").onsubmit = (event) => {
		event.preventDefault();
		claim(claimed.value, false);
	};
	$("#claim-and-sit").onclick = () => claim(claimed.value, true);
	claimed.onchange = () => offerToSit(store.state);
	$("#claiming button").onclick = () => send({ type: "claim", name: null });
	$("#return").onclick = () => {
		const { left, may_sit } = store.state.you;
		if (may_sit) send({ type: "sit", name: left[0] });
		else claim(left[0], true);
	};

	return (state, before) => {
		const { table, you, addingPlayer } = state;
		if (!changed(state, before, "table", "you", "addingPlayer", "link")) return;
		const [names, [leaver]] = [claimable(state), you.left];
		const free = !you.claim && !you.barred;
		$("#claim").hidden = !(
			free &&
			names.length &&
			(addingPlayer || !(you.host || you.seats.length))
		);
		choose(claimed, names, say("page.pick_name"));
		offer(
			$("#return"),
			free && leaver && !table.over && !you.host && say("page.sit_again", { player: leaver }),
		);
		offerToSit(state);
		$("#claiming").hidden = !you.claim;
		const waiting = say(you.host_is_here ? "page.claiming" : "page.claiming_no_host", {
			player: you.claim,
		});
		write($("#claiming p"), you.claim ? waiting : "");
		// The table forgets a claim when its device drops out.
		if (you.claim && state.link === "open" && before.link !== "open") send(latest);
		drawApproval(state, send);

		// `you` comes first, so only the table that follows tells a move from a rename or a leaver.
		if (table === before.table) return;
		const moved = held.find((name) => names.includes(name));
		if (moved) warn(say("page.seat_moved", { player: moved }));
		held = you.seats;
	};
}

/** The oldest claim, with nothing to pick. @param {State} state @param {App["send"]} send */
function drawApproval(state, send) {
	const [claim] = state.you.claims;
	$("#approve").hidden = !claim;
	if (!claim) return write($("#approve p"), "");
	const { device, name, sit } = claim;
	const connected = Boolean(deviceOf(state, name));
	const question = say(sit ? "page.claim_return" : "page.claim_question", { player: name });
	write(
		$("#approve p"),
		sentences(question, connected && say("page.claim_connected", { player: name })),
	);
	write($("#accept"), say("page.accept", { player: name }));
	for (const button of [$("#accept"), $("#decline")]) button.dataset.means = device + name;
	$("#accept").onclick = () => send({ type: "accept", name, device });
	$("#decline").onclick = () => send({ type: "decline", device });
}

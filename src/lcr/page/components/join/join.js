// The card for joining the table: by typing a name, by sitting down again after leaving, or by
// claiming a seat that is on another device.
import { $, offer, write } from "../../lib/dom.js";
import { keepPastedLines } from "../../lib/fields.js";
import { explain } from "../../lib/reasons.js";
import { say } from "../../lib/words.js";
import { isJoining } from "../../state/selectors.js";
import { createClaim } from "../claim/claim.js";

/** How long the error about one name stays on the screen after a later name has been accepted. */
const READING_MS = 4000;

/** @param {HTMLElement} root @param {App} app */
export function createJoin(root, app) {
	const { store, ask, send, warn } = app;
	/** @type {HTMLInputElement} */
	const name = $("#name", root);
	const claim = createClaim($("#claim", root), app);
	let clearing = 0;

	/**
	 * For each unanswered request, whether its names will have been seated.
	 * @type {Set<Promise<boolean>>}
	 */
	const seating = new Set();

	/**
	 * The user may start typing the next name before the server has answered, so the box is emptied
	 * at once. If the name is refused and the box is still empty, the name is put back and selected,
	 * so that it can be either corrected or typed over.
	 * @param {string} typed
	 */
	async function sit(typed) {
		const { you, turn } = store.state;
		name.value = "";
		clearTimeout(clearing);
		const reason = await ask(
			you.host ? { type: "sitall", names: typed } : { type: "sit", name: typed },
		);
		clearTimeout(clearing);
		if (!reason) clearing = setTimeout(() => explain(name, ""), READING_MS);
		else if (!name.offsetParent) warn(reason);
		else if (name.value) explain(name, say("page.not_seated", { typed, reason }));
		else {
			name.value = typed;
			name.select();
			explain(name, reason);
		}
		if (!reason && turn) warn(say("page.plays_next_round"));
		return !reason;
	}

	/** Seat whoever is typed in the box, and tell whether nobody has been left out. */
	async function seatTyped(typed = root.hidden ? "" : name.value) {
		if (typed.trim()) {
			const answered = sit(typed).finally(() => seating.delete(answered));
			seating.add(answered);
		}
		return (await Promise.all(seating)).every(Boolean);
	}

	$("#sit", root).onsubmit = (event) => {
		event.preventDefault();
		seatTyped();
	};
	keepPastedLines(name);
	// At a locked table, a player who has left needs the host's approval to return.
	$("#return", root).onclick = () => {
		const { left, may_sit } = store.state.you;
		if (may_sit) send({ type: "sit", name: left[0], returning: true });
		else claim.request(left[0], true);
	};
	$("#cancel-join", root).onclick = () => store.dispatch({ type: "adding_player", on: false });

	/** @type {Draw} */
	function draw(state, before) {
		const { table, you, addingPlayer } = state;
		const [leaver] = you.left;
		const mayReturn = leaver && !you.claim && !you.barred && !table.over && !you.host;
		root.hidden = !(isJoining(state) || addingPlayer || you.claim);
		offer($("#return", root), mayReturn && say("page.sit_again", { player: leaver }));
		$("#cancel-join", root).hidden = isJoining(state) || Boolean(you.claim);
		$("#sit", root).hidden = Boolean(you.claim) || (table.over && !addingPlayer);
		$("#sit .row", root).hidden = !you.may_sit;
		name.placeholder = you.host && !table.seats.length ? say("page.names_example") : "";
		write($("#sit label", root), say(labelKey(state)));
		claim.draw(state, before);
	}

	/** Show the card, ready for a name, so that the user can add another player on this device. */
	function open() {
		store.dispatch({ type: "adding_player", on: true });
		name.focus();
	}

	return { draw, open, seatTyped };
}

/** @param {State} state */
function labelKey({ you, turn }) {
	if (!you.may_sit) return you.barred ? "page.you_are_removed" : "page.table_is_locked";
	if (you.host && turn) return "page.who_joins_later";
	if (you.host) return you.seats.length ? "page.more_players" : "page.who_is_playing";
	if (you.seats.length) return "page.another_player";
	return turn ? "page.your_name_for_later" : "page.your_name";
}

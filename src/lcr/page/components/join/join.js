// The card for joining the table: by typing a name, by sitting down again after leaving, or by
// claiming a seat that is on another device.
import { $, offer, write } from "../../lib/dom.js";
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

	// The user may start typing the next name before the server has answered, so the box is emptied
	// at once. If the name is refused and the box is still empty, the name is put back and selected,
	// so that it can be either corrected or typed over.
	$("#sit", root).onsubmit = async (event) => {
		event.preventDefault();
		const [typed, { host }] = [name.value, store.state.you];
		name.value = "";
		clearTimeout(clearing);
		const reason = await ask(
			host ? { type: "sitall", names: typed } : { type: "sit", name: typed },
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
	};
	// A one-line text box drops the line breaks from a pasted list of names, which would turn the list
	// into one long name. So the line breaks are replaced with commas.
	name.onpaste = (event) => {
		const pasted = event.clipboardData?.getData("text") ?? "";
		const lines = pasted.trim().split(/[\r\n]+/);
		if (lines.length < 2) return;
		event.preventDefault();
		name.setRangeText(lines.join(", "), name.selectionStart ?? 0, name.selectionEnd ?? 0, "end");
	};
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
		$("#sit", root).hidden = table.over || Boolean(you.claim);
		$("#sit .row", root).hidden = !you.may_sit;
		write($("#sit label", root), say(labelKey(state)));
		claim.draw(state, before);
	}

	/** Show the card, ready for a name, so that the user can add another player on this device. */
	function open() {
		store.dispatch({ type: "adding_player", on: true });
		name.focus();
	}

	return { draw, open };
}

/** @param {State} state */
function labelKey({ you, turn }) {
	if (!you.may_sit) return you.barred ? "page.you_are_removed" : "page.table_is_locked";
	if (you.seats.length) return you.host ? "page.more_players" : "page.another_player";
	return turn ? "page.your_name_for_later" : "page.your_name";
}

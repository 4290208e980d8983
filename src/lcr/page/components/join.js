// Typing a name to sit down.
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { isJoining } from "../state/selectors.js";
import { explain } from "./reasons.js";

const READING_MS = 4000;

/** @param {App} app @returns {Draw} */
export function createJoin({ store, ask, warn }) {
	/** @type {HTMLInputElement} */
	const name = $("#name");

	let clearing = 0;

	// The next name may be typed before the answer comes. So the box is emptied at once, a refused
	// name comes back ready to be typed over, and its reason stays long enough to be read.
	$("#sit").onsubmit = async (event) => {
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
	// A box of one line would run a pasted list together.
	name.onpaste = (event) => {
		const lines =
			event.clipboardData
				?.getData("text")
				.trim()
				.split(/[\r\n]+/) ?? [];
		if (lines.length < 2) return;
		event.preventDefault();
		name.setRangeText(lines.join(", "), name.selectionStart ?? 0, name.selectionEnd ?? 0, "end");
	};
	$("#cancel-join").onclick = () => store.dispatch({ type: "adding_player", on: false });

	return (state) => {
		const { table, you, addingPlayer } = state;
		$("#join").hidden = !(isJoining(state) || addingPlayer || you.claim);
		$("#cancel-join").hidden = isJoining(state) || Boolean(you.claim);
		$("#sit").hidden = table.over || Boolean(you.claim);
		$("#sit .row").hidden = !you.may_sit;
		write($("#sit label"), say(label(state)));
	};
}

/** @param {State} state */
function label({ you, turn }) {
	if (!you.may_sit) return you.barred ? "page.you_are_removed" : "page.table_is_locked";
	if (you.seats.length) return you.host ? "page.more_players" : "page.another_player";
	return turn ? "page.your_name_for_later" : "page.your_name";
}

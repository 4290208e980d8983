// Two buttons and their keyboard shortcuts, for people who use a screen reader. Status reads out
// how the game stands, and Repeat reads out the latest news again.
import { $ } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { myPaymentsInWords, turnInWords } from "../../state/phrases.js";
import { chanceOf, chancesNow, chipsOf, isMine, seatOf } from "../../state/selectors.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{latestNews: () => string, controlsHaveFocus: () => boolean}} others
 */
export function createStatus(root, { store, announce }, { latestNews, controlsHaveFocus }) {
	const readStatus = () => announce(statusInWords(store.state));
	const repeat = () => announce(latestNews() || turnInWords(store.state));

	$("#read-status", root).onclick = readStatus;
	$("#repeat", root).onclick = repeat;
	addEventListener("keydown", (event) => {
		const { table } = store.state;
		if (!table || event.ctrlKey || event.metaKey) return;
		// Alt+S and Alt+R work anywhere. Without Alt, S and R work only while the focus is on the
		// turn's controls, where nobody types text, and only if the key does not enter a real die.
		const entersDie = event.key.toLowerCase() in table.shortcuts;
		if (!event.altKey && (!controlsHaveFocus() || entersDie)) return;
		const action = { KeyS: readStatus, KeyR: repeat }[event.code];
		if (action) event.preventDefault();
		action?.();
	});
}

/**
 * During a round this gives the turn, the pot and the players' chips. Between rounds it gives the
 * result and the standings. This device's own players come first.
 * @param {State} state
 */
function statusInWords(state) {
	const { table, turn, pot } = state;
	/** @param {string} name */
	const mine = (name) => isMine(state, name);
	const names = turn
		? table.ring.filter((name) => mine(name) || chipsOf(state, name))
		: table.standings;
	const lines = [...names.filter(mine), ...names.filter((name) => !mine(name))].map((player) => {
		const seat = seatOf(state, player);
		if (!turn) return say("page.status_score", { player, count: seat?.wins ?? 0, net: seat?.net });
		const [count, chance] = [chipsOf(state, player) ?? 0, mine(player) && chanceOf(state, player)];
		if (chance) return say("page.status_chance", { player, count, chance });
		return say("page.status_chips", { player, count });
	});
	const carried = table.carried > 0 && say("page.status_carried", { count: table.carried });
	const chance = chancesNow(state)?.nobody;
	if (chance) lines.push(say("page.status_nobody", { chance }));
	const amount = state.worth && say("money.pot_worth", { amount: state.worth });
	if (turn) {
		const potChips = say("page.status_pot", { pot });
		return sentences(turnInWords(state), potChips, carried, amount, ...lines);
	}
	const payments = table.over && myPaymentsInWords(state);
	return sentences(table.result, table.verdict, table.cash_back, carried, payments, ...lines);
}

// Words for those who are not looking, and messages for those who are.
import { topLayer } from "../lib/dialogs.js";
import { $, fill, make, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import {
	chanceOf,
	chancesNow,
	chipsOf,
	isChoosing,
	isMine,
	myPayments,
	seatOf,
} from "../state/selectors.js";

const TOAST_MS = 6000;

/** @param {Store} store @returns {Pick<App, "announce" | "report" | "warn">} */
export function createAnnouncer(store) {
	const toast = $("#toast");
	let latest = "";
	let toastTimer = 0;

	/** A new node each time, so that the same words twice are still read twice.
	 * @param {string} words */
	const announce = (words) => fill($("#announcer"), make("span", "", words));
	const giveStatus = () => announce(status(store.state));
	const repeat = () => announce(latest || prompt(store.state));

	$("#status").onclick = giveStatus;
	$("#repeat").onclick = repeat;
	addEventListener("keydown", (event) => {
		// Bare letters work only among the controls, where they cannot get in the way of typing.
		if (!store.state.table || event.ctrlKey || event.metaKey) return;
		if (!event.altKey && !$("#controls").contains(document.activeElement)) return;
		if (!event.altKey && event.key.toLowerCase() in store.state.table.shortcuts) return; // a face
		const action = { KeyS: giveStatus, KeyR: repeat }[event.code];
		if (action) event.preventDefault();
		action?.();
	});
	store.subscribe(({ advice }, before) => {
		if (advice && advice !== before.advice) announce(advice.said);
	});

	return {
		announce,
		report(words) {
			latest = words;
			announce(words);
		},
		warn(message) {
			// An open dialog covers and silences everything outside it.
			(topLayer() === document.body ? $("main") : topLayer()).append(toast);
			fill(toast, make("span", "", message));
			clearTimeout(toastTimer);
			toastTimer = setTimeout(() => write(toast, ""), TOAST_MS);
		},
	};
}

/** What the table is waiting for, as it concerns this device. @param {State} state */
export function prompt(state) {
	const { turn } = state;
	if (!turn) return "";
	if (isChoosing(state)) return sentences(turn.prompt, picksLeft(turn), say("page.reach_targets"));
	const next = isMine(state, turn.next) && say("page.you_are_next");
	return sentences(
		turn.prompt,
		turn.hangs,
		isMine(state, turn.player) ? say("page.your_turn") : next,
	);
}

/** @param {Replies.Turn} turn */
export const picksLeft = ({ wilds }) => say("page.picks_left", { count: wilds });

/** Without a stake, the result has said it already. @param {State} state */
export const prizeInWords = ({ table: { terms, winner, prize } }) =>
	terms.stake && winner ? say("money.pot_worth", { amount: prize }) : "";

/** The payments of those who played on this device. @param {State} state */
export const myPaymentsInWords = (state) =>
	sentences(...myPayments(state).map((payment) => state.table.payments[payment]));

/** @param {State} state */
function status(state) {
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
	if (turn)
		return sentences(prompt(state), say("page.status_pot", { pot }), carried, amount, ...lines);
	const payments = table.over && myPaymentsInWords(state);
	return sentences(table.result, table.verdict, carried, payments, ...lines);
}

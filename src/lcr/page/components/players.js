// The list of players, with their standings.
import { dress } from "../lib/avatars.js";
import { backend } from "../lib/backend.js";
import { $, keep, offer, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import {
	chanceOf,
	chipsOf,
	deviceOf,
	holders,
	isMine,
	mayActFor,
	seated,
	seatOf,
} from "../state/selectors.js";
import { createSeatOptions } from "./seat-options.js";

const TV_ROWS = { racing: 6, ranked: 12 };

/** @param {App} app @returns {Draw} */
export function createPlayers(app) {
	$("#add-bot").onclick = () => app.send({ type: "addbot" });
	const options = createSeatOptions(app);
	const moveUp = createMover(app);

	return (state, before) => {
		options.draw(state, before);
		const { table, turn, you, isTv } = state;
		const [ranked, racing] = [table.played > 0 && !turn, isTv && Boolean(turn)];
		// Someone who has gone stays on the list for as long as there is money to settle.
		const open = table.seats.filter((seat) => !seat.gone || seat.dues.length || seat.at_stake);
		const names = racing ? byChips(state) : ranked ? table.standings : open.map(({ name }) => name);
		$("#players").hidden = (!names.length && !you.host) || (isTv && !ranked && !racing);
		const clockwise = say("page.players_clockwise", { count: seated(state).length });
		write(
			$("#players h2"),
			racing ? say("page.still_in") : ranked ? say("label.standings") : clockwise,
		);
		$("#add-bot").hidden = !table.may_add_bot;
		const shown = isTv ? names.slice(0, TV_ROWS[racing ? "racing" : "ranked"]) : names;
		const count = names.length - shown.length;
		offer($("#more-players"), count > 0 && say("label.more", { count }));
		for (const row of keep($("#players ol"), shown, (name) =>
			makeRow(name, options.open, moveUp),
		)) {
			const seat = seatOf(state, row.dataset.key);
			if (!seat) continue;
			dress($(".avatar", row), seat);
			write($(".who small", row), isTv ? "" : remarks(state, seat).filter(Boolean).join(" · "));
			const [score, detail] = scoreOf(state, seat);
			write($(".score b", row), score);
			write($(".score small", row), detail);
			$(".up", row).hidden = !you.host || ranked || Boolean(turn) || seat.gone;
			$(".more", row).hidden = !mayActFor(state, seat.name);
		}
	};
}

/** @param {State} state */
const byChips = (state) =>
	holders(state).sort((one, other) => (chipsOf(state, other) ?? 0) - (chipsOf(state, one) ?? 0));

/** A TV follows the round, and the rest the evening. @param {State} state @param {Replies.Seat} seat */
function scoreOf(state, { name, net, wins }) {
	const { isTv, turn, table } = state;
	if (isTv && turn) return [say("count.chips", { count: chipsOf(state, name) }), ""];
	if (!table.played) return ["", ""];
	return [net, wins || !isTv ? say("count.wins", { count: wins }) : ""];
}

/** @param {State} state @param {Replies.Seat} seat */
function remarks(state, { name, bot, auto, gone, dues, balance, at_stake, notes }) {
	const { table, you } = state;
	const chips = chipsOf(state, name);
	return [
		chips !== undefined && say("count.chips", { count: chips }),
		chanceOf(state, name),
		backend.hasGuests && name === table.host && say("page.note_host"),
		backend.hasGuests && isMine(state, name) && say("page.note_mine"),
		gone && say("page.note_left"),
		...notes,
		gone && dues.length > 0 && balance,
		at_stake && say("page.note_at_stake", { amount: at_stake }),
		!gone && auto && say("page.note_auto"),
		!gone && !table.ring.includes(name) && say("page.note_later"),
		you.host && !gone && !bot && !deviceOf(state, name) && say("page.note_away"),
	];
}

/** @param {string} name @param {(name: string) => void} open @param {(name: string) => void} moveUp */
function makeRow(name, open, moveUp) {
	const { content } = /** @type {HTMLTemplateElement} */ ($("#player-row"));
	const row = /** @type {HTMLElement} */ ($("li", content).cloneNode(true));
	write($("bdi", row), name);
	$(".up", row).setAttribute("aria-label", say("page.move_earlier", { player: name }));
	$(".more", row).setAttribute("aria-label", say("page.options_for", { player: name }));
	$(".more", row).onclick = () => open(name);
	$(".up", row).onclick = () => moveUp(name);
	return row;
}

/** Each new order is made from the last, and a player who is on their way stays put. @param {App} app */
function createMover({ store, send }) {
	const moving = new Set();
	let latest = Promise.resolve();
	/** @param {string} name */
	return (name) => {
		if (moving.has(name)) return;
		moving.add(name);
		latest = latest.then(async () => {
			const everyone = seated(store.state);
			const [from, order] = [everyone.indexOf(name), everyone.filter((each) => each !== name)];
			order.splice(from ? from - 1 : order.length, 0, name);
			await send({ type: "reseat", order });
			moving.delete(name);
		});
	};
}

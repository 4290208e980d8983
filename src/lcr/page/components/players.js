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

/** @param {App} app @returns {Draw} */
export function createPlayers(app) {
	$("#add-bot").onclick = () => app.send({ type: "addbot" });
	const options = createSeatOptions(app);
	const moveUp = createMover(app);

	return (state, before) => {
		options.draw(state, before);
		const { table, turn, you, isTv } = state;
		const ranked = table.played > 0 && !turn;
		const { heading, names, most } = listing(state, ranked);
		$("#players").hidden = isTv ? !turn && !ranked : !names.length && !you.host;
		write($("#players h2"), heading);
		$("#add-bot").hidden = !table.may_add_bot;
		const shown = names.slice(0, most);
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

/** Who is listed, and how many of them a TV has room for. @param {State} state @param {boolean} ranked */
function listing(state, ranked) {
	const { table, turn, isTv } = state;
	if (ranked) {
		return { heading: say("label.standings"), names: table.standings, most: isTv ? 12 : Infinity };
	}
	if (isTv && turn) {
		/** @param {string} name */
		const chips = (name) => chipsOf(state, name) ?? 0;
		const names = holders(state).sort((one, other) => chips(other) - chips(one));
		return { heading: say("page.still_in"), names, most: 6 };
	}
	// Someone who has gone stays on the list for as long as there is money to settle.
	const open = table.seats.filter((seat) => !seat.gone || seat.dues.length || seat.at_stake);
	const heading = say("page.players_clockwise", { count: seated(state).length });
	return { heading, names: open.map(({ name }) => name), most: Infinity };
}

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

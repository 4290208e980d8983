// The list of players. It shows them in seating order, or by their standings between rounds.
import { drawAvatar } from "../../lib/avatars.js";
import { $, offer, syncChildren, write } from "../../lib/dom.js";
import { keepFitted } from "../../lib/fit.js";
import { say } from "../../lib/words.js";
import {
	chanceOf,
	chipsOf,
	deviceOf,
	holders,
	isChildsTurn,
	isJoining,
	isMine,
	mayActFor,
	seated,
	seatOf,
} from "../../state/selectors.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{openSeatOptions: (name: string, animals?: boolean) => void, openJoin: () => void}} others
 * @returns {Component}
 */
export function createPlayers(root, app, { openSeatOptions, openJoin }) {
	const moveUp = createMover(app);
	$("#add-player", root).onclick = openJoin;
	$("#add-bot", root).onclick = () => {
		const { no_bot } = app.store.state.table;
		return no_bot ? app.warn(no_bot) : app.send({ type: "addbot" });
	};
	if (app.store.state.isTv) keepFitted(root);

	/** @param {string} name */
	function makeRow(name) {
		const { content } = /** @type {HTMLTemplateElement} */ ($("template", root));
		const row = /** @type {HTMLElement} */ ($("li", content).cloneNode(true));
		write($("bdi", row), name);
		$(".move-up", row).setAttribute("aria-label", say("page.move_earlier", { player: name }));
		$(".move-up", row).onclick = () => moveUp(name);
		$(".more", row).setAttribute("aria-label", say("page.options_for", { player: name }));
		$(".more", row).onclick = () => openSeatOptions(name);
		for (const part of [$(".avatar", row), $("bdi", row)]) {
			part.onclick = () => mayActFor(app.store.state, name) && openSeatOptions(name, true);
		}
		return row;
	}

	/** @type {Draw} */
	function draw(state) {
		const { table, turn, you, isTv } = state;
		const ranked = table.played > 0 && !turn;
		const { heading, names, most } = listing(state, ranked);
		root.hidden = isTv ? !turn && !ranked : !names.length && !you.host;
		write($("h2", root), heading);
		$("#tap-a-player", root).hidden = table.begun || !names.length;
		$("#add-player", root).hidden = (isJoining(state) && !table.over) || state.addingPlayer;
		$("#add-bot", root).setAttribute("aria-disabled", String(!table.may_add_bot));
		write($("#no-bot", root), table.no_bot ?? "");
		const shown = names.slice(0, most);
		const count = names.length - shown.length;
		offer($("#more-players", root), count > 0 && say("label.more", { count }));
		const hasGuests = table.seats.some(
			(seat) => !seat.bot && !seat.gone && !isMine(state, seat.name),
		);
		for (const row of syncChildren($("ol", root), shown, makeRow)) {
			const seat = seatOf(state, row.dataset.key);
			if (!seat) continue;
			drawAvatar($(".avatar", row), seat);
			const remarked = isTv ? [] : remarks(state, seat, hasGuests);
			write($(".who small", row), remarked.filter(Boolean).join(" · "));
			const [score, detail] = scoreOf(state, seat);
			write($(".score b", row), score);
			write($(".score small", row), detail);
			$(".move-up", row).hidden = !you.host || ranked || Boolean(turn) || seat.gone;
			$(".more", row).hidden = !mayActFor(state, seat.name);
		}
	}

	return { draw };
}

/**
 * The list's heading, the names to list, and the most rows to show. Only a TV has such a limit,
 * because it cannot scroll.
 * @param {State} state
 * @param {boolean} ranked Whether to list the standings.
 */
function listing(state, ranked) {
	const { table, turn, isTv } = state;
	if (ranked) {
		// Someone who has arrived after the evening's end has no standing in it.
		const names = [...new Set([...table.standings, ...seated(state)])];
		return { heading: say("label.standings"), names, most: isTv ? 12 : Infinity };
	}
	if (isTv && turn) {
		/** @param {string} name */
		const chips = (name) => chipsOf(state, name) ?? 0;
		const names = holders(state).sort((one, other) => chips(other) - chips(one));
		return { heading: say("page.still_in"), names, most: 6 };
	}
	// A player who has left stays on the list for as long as they have money to settle.
	const open = table.seats.filter((seat) => !seat.gone || seat.payments.length || seat.at_stake);
	const heading = say("page.players_clockwise", { count: seated(state).length });
	return { heading, names: open.map(({ name }) => name), most: Infinity };
}

/**
 * The two lines of a player's score. During a round, a TV shows their chips. Otherwise the score is
 * what they have won or lost this evening, and their number of wins.
 * @param {State} state
 * @param {Replies.Seat} seat
 */
function scoreOf(state, { name, net, wins }) {
	const { isTv, turn, table } = state;
	if (isTv && turn) return [say("count.chips", { count: chipsOf(state, name) }), ""];
	if (!table.played || isChildsTurn(state)) return ["", ""];
	return [net, wins || !isTv ? say("count.wins", { count: wins }) : ""];
}

/**
 * @param {State} state
 * @param {Replies.Seat} seat
 * @param {boolean} hasGuests whether anyone plays on another device
 */
function remarks(state, { name, bot, auto, gone, dues, balance, at_stake, notes }, hasGuests) {
	const { table, you } = state;
	const chips = chipsOf(state, name);
	return [
		chips !== undefined && say("count.chips", { count: chips }),
		chanceOf(state, name),
		hasGuests && name === table.host && say("page.note_host"),
		hasGuests && isMine(state, name) && say("page.note_mine"),
		gone && say("page.note_left"),
		...notes,
		gone && dues.length > 0 && balance,
		at_stake && say("page.note_at_stake", { amount: at_stake }),
		!gone && auto && say("page.note_auto"),
		!gone && !table.ring.includes(name) && say("page.note_later"),
		you.host && !gone && !bot && !deviceOf(state, name) && say("page.note_away"),
	];
}

/**
 * Returns a function that moves a player one seat earlier. A request gives the whole seating order,
 * so each move waits for the answer to the one before it. Further presses for a player are ignored
 * until that player's move has been answered.
 * @param {App} app
 */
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

// What lies on the table: the seats, the pot, the dice and the banner.
import { makeFace, symbolOf } from "../lib/avatars.js";
import { $, keep, make, offer, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import {
	chanceOf,
	chancesNow,
	chipsOf,
	holders,
	isEndgame,
	isMine,
	lookOf,
	seatOf,
	wayBackIn,
} from "../state/selectors.js";
import { createRing } from "./ring.js";
import { drawSeat, makeSeat } from "./seat.js";
import { emblem } from "./show.js";

const MAX_PILE = 90;
// The dice on the felt are the last player's, so the name needs a word before it.
const BANNERS = {
	roll: "page.banner_roll",
	choose: "page.banner_choose",
	keep: "page.banner_keep",
};
const LEFT = ["page.one_left", "page.two_left", "page.three_left"];

/** @returns {Draw} */
export function createFelt() {
	const drawRing = createRing();
	const duel = [makeSeat(), makeSeat()];
	$("#pot").before(duel[0]);
	$("#pot").after(duel[1]);
	return (state) => {
		const { ring } = state.table;
		const nearest = ring.findIndex((name) => isMine(state, name));
		drawRing(
			ring.map((name) => sitter(state, name)),
			Math.max(0, nearest),
		);
		const left = holders(state);
		const duelists = left.length === 2 ? left : [];
		$(".stage").classList.toggle("endgame", isEndgame(state));
		$(".stage").classList.toggle("duel", duelists.length > 0);
		offer($("#left"), howManyLeft(state));
		duelists.forEach((name, n) => {
			drawSeat(duel[n], { ...sitter(state, name), target: false });
		});
		drawPot(state);
		const chance = chancesNow(state)?.nobody;
		offer($("#nobody"), chance && say("label.nobody_chance", { chance }));
		drawDice(state);
		write($("#banner"), banner(state));
	};
}

/** @param {State} state @param {string} name @returns {import("./seat.js").Sitter} */
export function sitter(state, name) {
	const { turn, table, you } = state;
	// Between rounds, each seat shows how its evening is going.
	const standing = turn || !table.played ? undefined : seatOf(state, name);
	return {
		...lookOf(state, name),
		name,
		chips: chipsOf(state, name),
		chance: chanceOf(state, name),
		wins: standing?.wins,
		net: standing?.net,
		down: standing && standing.net_chips < 0,
		up: name === (turn ? turn.player : victor(table)),
		mine: isMine(state, name) && you.seats.length < table.ring.length,
		target: turn?.targets.includes(name),
		hopeful: Boolean(wayBackIn(state, name)),
	};
}

/** @param {State} state */
export const howManyLeft = (state) => isEndgame(state) && say(LEFT[holders(state).length - 1]);

/** @param {State} state @param {string} name */
export const withAnimal = (state, name) => `${symbolOf(lookOf(state, name))} ${name}`;

/** @param {Replies.Overview} table */
const victor = (table) => (table.over ? table.champion : table.winner);

/** @param {State} state */
function banner(state) {
	const { turn, table } = state;
	if (turn) return say(BANNERS[turn.task], { player: withAnimal(state, turn.player) });
	const player = victor(table);
	if (table.over) return player ? table.verdict : say("page.banner_no_champion");
	if (player) return say("page.banner_wins", { player });
	return table.result && say("page.banner_nobody_wins");
}

/** @param {State} state */
function drawPot({ turn, pot, worth, table: { carried, ring, terms } }) {
	const chips = (turn ? pot : 0) + carried;
	const inPlay = carried ? "label.pot_and_carried" : "label.pot";
	const label = say(turn ? inPlay : "page.carried", { pot, carried });
	const shown = (turn && worth) || label;
	$("#duel").hidden = !turn && !chips;
	write($("#pot b"), shown);
	offer($("#pot-chips"), shown !== label && label);
	const { style } = $("#pot");
	style.setProperty("--full", String(chips / (ring.length * terms.rules.chips + carried)));
	style.setProperty("--letters", String(shown.length));
	keep($("#pot .pile"), [...Array(Math.min(chips, MAX_PILE)).keys()].map(String), pileChip);
}

/** Chips spiral out from the middle of the pot, then heap up. @param {string} key */
function pileChip(key) {
	const [chip, n] = [make("i", "chip"), Number(key)];
	const far = 7.4 * Math.sqrt(n % 30) * (1 - Math.floor(n / 30) / 4);
	chip.style.left = `${50 + far * Math.cos(n * 2.4)}%`;
	chip.style.top = `${48 + 0.8 * far * Math.sin(n * 2.4) - 12 * Math.floor(n / 30)}%`;
	return chip;
}

/** Once something has been won or has ended, an emblem lies there instead. @param {State} state */
function drawDice(state) {
	const { turn, table, dice } = state;
	const player = victor(table);
	if (!turn && (player || table.over)) {
		keep($("#dice"), [emblem(state, player, table.over)], (signs) => make("span", "", signs));
		return;
	}
	const { step, faces, passes } = turn || table.result ? dice : { faces: "LCR" };
	const keys = [...faces].map((face, n) => `${face} ${n} ${step}`);
	keep($("#dice"), keys, makeDie).forEach((die, n) => {
		write($("small", die), passes ? dieLabel(state, faces[n], passes) : "");
	});
}

/** @param {string} key It begins with the face that is up. */
const makeDie = ([face]) =>
	make("div", "die", make("div", "cube", ...[face, ..."LCR.."].map(makeFace)), make("small"));

/** Where a die sends its chip. @param {State} state @param {string} face @param {Replies.Pass[]} passes */
function dieLabel(state, face, passes) {
	const taker = symbolOf(lookOf(state, passes.find((pass) => pass.face === face)?.to));
	return { L: `${taker}←`, C: "🍯", R: `→${taker}`, W: "👆" }[face] ?? "";
}

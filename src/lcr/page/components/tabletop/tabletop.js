// The picture of the table: the ring of seats, and in its middle the pot, the dice and a banner.
// Screen readers skip it, because the other components say everything that it shows.
import { $, offer, setLengths, toggleClasses, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { howManyLeft, withAnimal } from "../../state/phrases.js";
import {
	chancesNow,
	facesTheRoller,
	holders,
	isEndgame,
	isMine,
	latestWinner,
	passesByHand,
} from "../../state/selectors.js";
import { createBoard } from "../board/board.js";
import { createDice } from "../dice/dice.js";
import { createPot, potInChips } from "../pot/pot.js";
import { createRing } from "../ring/ring.js";
import { drawSeat, makeSeat, seatView } from "../seat/seat.js";

/** When a die is smaller than this many pixels, the table is too small for the banner. */
const SMALLEST_DIE_WITH_BANNER = 34;
/**
 * The banner names the player whose turn it is, but the dice above it are the previous player's.
 * A name alone would look like a caption for those dice, so each banner says what is to be done.
 */
const BANNERS = {
	roll: "page.banner_roll",
	choose: "page.banner_choose",
	keep: "page.banner_keep",
};

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{onTap: (name: string) => void}} others For a tap on a seat.
 */
export function createTabletop(root, { store }, { onTap }) {
	const [duel, potRoot, boardRoot] = [$("#duel", root), $("#pot", root), $("#board", root)];
	const [pot, dice] = [createPot(potRoot), createDice($("#dice", root), { headingOf })];
	const board = store.state.isTv ? createBoard(boardRoot) : null;
	const ring = createRing($(".ring", root), onLayout, onTap);
	const duelSeats = [makeSeat(), makeSeat()];
	duel.prepend(duelSeats[0]);
	duel.append(duelSeats[1]);
	let layout = { crowded: false, roomForDuel: false };
	/** The player on this device who last sat at the bottom of the screen. */
	let facing = "";

	/** @param {import("../ring/ring.js").Layout} latest */
	function onLayout(latest) {
		layout = latest;
		setLengths(root, latest.lengths);
		root.classList.toggle("cramped", latest.lengths.die < SMALLEST_DIE_WITH_BANNER);
		drawDuel(store.state);
		if (store.state.table) dice.draw(store.state, store.state);
	}

	/**
	 * When only two players have chips, they face each other across the pot, if there is room.
	 * @param {State} state
	 */
	function drawDuel(state) {
		const [names, { crowded, roomForDuel }] = [holders(state), layout];
		duelSeats.forEach((seat, n) => {
			seat.hidden = names.length !== 2 || !roomForDuel;
			if (names.length !== 2) return;
			const view = seatView(state, names[n]);
			drawSeat(seat, { ...view, crowded, target: false, chance: crowded ? "" : view.chance });
		});
	}

	/** @type {Draw} */
	function draw(state, before) {
		const { table, turn, worth } = state;
		const endgame = isEndgame(state);
		const views = table.ring.map((name) => seatView(state, name));
		if (turn && facesTheRoller(state)) facing = turn.player;
		const own = table.ring.filter((name) => isMine(state, name));
		const mine = table.ring.indexOf(own.includes(facing) ? facing : own[0]);
		ring.draw(views, { nearest: Math.max(0, mine), endgame, duel: holders(state).length === 2 });
		drawDuel(state);
		duel.hidden = !turn && !table.carried;
		for (const child of [pot, dice, board]) child?.draw(state, before);
		toggleClasses(root, { endgame, "with-board": !boardRoot.hidden });

		const chance = chancesNow(state)?.nobody;
		offer($("#left", root), howManyLeft(state));
		offer($("#nobody", root), chance && say("label.nobody_chance", { chance }));
		// With a stake, the pot itself shows money, so its number of chips goes in a tag.
		offer($("#pot-chips", root), turn && worth && potInChips(state));
		write($("#banner", root), banner(state));
		potRoot.classList.toggle(
			"glowing",
			state.missed && passesByHand(state)[state.passed]?.face === "C",
		);
	}

	/**
	 * The point on the screen at the centre of a player's seat, or of the pot if `name` is null.
	 * @param {string | null} name
	 */
	function centreOf(name) {
		const seat = ring.centreOf(name);
		if (seat) return seat;
		const box = potRoot.getBoundingClientRect();
		return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
	}

	/** The direction in which a chip flies, in radians. @param {Replies.Pass} pass */
	function headingOf({ from, to }) {
		const [start, end] = [centreOf(from), centreOf(to)];
		return Math.atan2(end.y - start.y, end.x - start.x);
	}

	return { draw, centreOf, tumble: dice.tumble };
}

/** @param {State} state */
function banner(state) {
	const { turn, table } = state;
	if (turn) {
		// While a roll's chips move, the dice do belong to the player who is named.
		const key =
			turn.thrown || (state.dice.passes && state.pending)
				? "page.banner_passing"
				: BANNERS[turn.task];
		return say(key, { player: withAnimal(state, turn.player) });
	}
	const player = latestWinner(state);
	if (table.over) return player ? table.verdict : say("page.banner_no_champion");
	if (player) return say("page.banner_wins", { player });
	return table.result && say("page.banner_nobody_wins");
}

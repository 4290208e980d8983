import assert from "node:assert/strict";
import { test } from "node:test";
import { reduce, startingState } from "../../src/lcr/page/state/reducer.js";
import { chanceOf, chipsOf, isChoosing, myPayments } from "../../src/lcr/page/state/selectors.js";
import { createStore } from "../../src/lcr/page/state/store.js";

/** Deep-freeze a value, so that a reducer which changes any part of it in place throws. */
function frozen(value) {
	if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
	return value;
}

const run = (state, ...actions) =>
	actions.reduce((before, action) => frozen(reduce(before, frozen(action))), frozen(state));
const [dice, chips, revealed] = ["dice_landed", "chips_landed", "revealed"].map((type) => ({
	type,
}));
const turn = (player, chips, pot, task = "roll") => ({ player, chips, pot, task, dice: 3 });
const update = (step, fields) => ({
	type: "update",
	...{ step, faces: "", events: [], passes: [], said: "", turn: null, ...fields },
});

const table = {
	ring: ["Ana", "Ben", "Mia"],
	seats: [
		{ name: "Ana", payments: [1] },
		{ name: "Ben", payments: [0] },
		{ name: "Mia", payments: [0, 1] },
	],
	options: { odds: true },
	terms: { real_dice: true },
};
const you = { type: "you", seats: ["Ana"], left: [], acts_for: table.ring, host: true };
const start = startingState({ code: "123456789", isTv: false, muted: false });
const lobby = run(start, you, update(0, { table }), dice, chips);
const deal = update(1, { turn: turn("Ana", [3, 3, 3], 0), table, said: "Ana starts." });
const dealt = run(lobby, deal, dice, chips);
const roll = update(2, {
	faces: "C..",
	events: [{ event: "roll" }],
	passes: [{ face: "C", from: "Ana", to: null, chips: 1 }],
	said: "Ana rolls.",
	turn: turn("Ben", [2, 3, 3], 1),
	undo: "Ana",
});
const lastRoll = update(2, {
	faces: "CCC",
	events: [{ event: "roll" }, { event: "round", chips: [0, 0, 3], pot: 6 }],
	table: { ...table, winner: "Mia" },
});

test("a roll shows its dice, then its news, then its chips", () => {
	const shown = (state) => [state.dice.faces, state.turn.player, chipsOf(state, "Ana"), state.pot];
	assert.deepEqual(shown(run(dealt, roll)), ["C..", "Ana", 3, 0]);
	assert.deepEqual(shown(run(dealt, roll, dice)), ["C..", "Ben", 3, 0]);
	assert.deepEqual(shown(run(dealt, roll, dice, chips)), ["C..", "Ben", 2, 1]);
	assert.equal(run(dealt, roll).dice.passes, null);
	const landed = run(dealt, roll, dice);
	assert.deepEqual([landed.dice.passes, landed.undo, landed.table], [roll.passes, "Ana", table]);
});

test("a winner is kept back until the last chips have landed", () => {
	const landed = run(dealt, lastRoll, dice, chips);
	assert.deepEqual([landed.table.winner, landed.chips, landed.pot], [undefined, [0, 0, 3], 6]);
	const { table, turn, pending } = run(landed, revealed);
	assert.deepEqual([table.winner, turn, pending], ["Mia", null, null]);
});

test("an update that overtakes an animation gives the same state as one that waited", () => {
	const next = update(3, { turn: turn("Mia", [2, 3, 3], 1) });
	for (const first of [roll, lastRoll]) {
		const waited = run(dealt, first, dice, chips, revealed, next);
		for (const seen of [[], [dice], [dice, chips]]) {
			assert.deepEqual(run(dealt, first, ...seen, next), waited);
		}
	}
});

test("chances wait for their dice, and old ones are dropped", () => {
	const at = (step, shown) => ({ type: "chances", step, shown: [shown] });
	const rolling = run(dealt, at(1, "30%"), at(1, "31%"), roll, at(2, "25%"));
	assert.equal(chanceOf(rolling, "Ana"), "31%");
	assert.equal(chanceOf(run(rolling, dice), "Ana"), "25%");
	assert.equal(run(rolling, dice).chances.length, 1);
});

test("half a tapped roll and the commentary outlive other news, but not a move", () => {
	const tapping = run(dealt, { type: "tapped", faces: "L" });
	const joined = run(tapping, { ...deal, said: "Zoe joins." }, dice);
	assert.deepEqual([joined.tapped, joined.said], ["L", "Ana starts."]);
	const moved = run(tapping, roll, dice);
	assert.deepEqual([moved.tapped, moved.said], ["", "Ana rolls."]);
});

test("the keypad pauses after a roll, for a reason that depends on the taps so far", () => {
	const pauseAfter = (faces, state = dealt) =>
		run(state, { type: "tapped", faces }, roll, dice).keypadPause;
	assert.deepEqual(
		["", "L", "L.."].map((faces) => pauseAfter(faces)),
		["others", "overtaken", "own"],
	);
	assert.equal(pauseAfter("", run(dealt, { ...you, acts_for: ["Ben"] })), null);
});

test("a forecast lasts until the next update, and one that overtakes an animation stays", () => {
	const forecast = { type: "forecast", lines: [] };
	assert.equal(run(lobby, forecast, update(0, { table })).forecast, null);
	assert.equal(run(dealt, lastRoll, forecast, dice, chips, revealed).forecast, forecast);
});

test("the host's offer to choose for someone lasts for one wild", () => {
	const wild = (step) => [update(step, { turn: turn("Ben", [3, 3, 3], 0, "choose") }), dice];
	const offered = run(dealt, ...wild(2), { type: "choose_for_other" });
	const states = [run(dealt, ...wild(2)), offered, run(offered, ...wild(3))];
	assert.deepEqual(states.map(isChoosing), [false, true, false]);
});

test("adding a player ends when a guest's sits down, or a round begins", () => {
	const adding = run(lobby, { type: "adding_player", on: true });
	assert.equal(run(adding, you).addingPlayer, true);
	const satDown = { ...you, seats: ["Ana", "Leo"] };
	assert.equal(run(adding, { ...satDown, host: false }).addingPlayer, false);
	assert.equal(run(adding, satDown).addingPlayer, true);
	assert.equal(run(adding, deal, dice).addingPlayer, false);
	assert.equal(run(dealt, { type: "adding_player", on: true }, roll, dice).addingPlayer, true);
});

test("only a final goodbye closes the page, and a welcome forgets the reason", () => {
	const connection = (...actions) => {
		const { connection, goodbye } = run(start, ...actions);
		return [connection, goodbye?.message ?? ""];
	};
	const busy = [{ type: "goodbye", message: "Busy.", retry: true }, { type: "connection_lost" }];
	assert.deepEqual(connection(...busy), ["lost", "Busy."]);
	assert.deepEqual(connection(...busy, { type: "welcome", invite: null }), ["open", ""]);
	assert.deepEqual(connection({ type: "goodbye", message: "Gone.", retry: false }), [
		"closed",
		"Gone.",
	]);
});

test("a device's payments are known by number, each once, leavers' too", () => {
	assert.deepEqual(myPayments(run(lobby, { ...you, left: ["Mia"] })), [1, 0]);
});

test("the store draws once for all that happens together, and not for nothing", () => {
	const [store, drawn] = [createStore(dealt), []];
	store.subscribe((state, before) => drawn.push([before.step, state.step]));
	store.batch(() => [roll, dice, chips].forEach(store.dispatch));
	for (const type of ["pong", "from a later version"]) store.dispatch({ type });
	assert.deepEqual(drawn, [[1, 2]]);
});

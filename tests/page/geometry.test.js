import assert from "node:assert/strict";
import { test } from "node:test";
import { plan } from "../../src/lcr/page/lib/geometry.js";

const STAGES = [
	[320, 240],
	[390, 380],
	[760, 740],
	[1400, 1000],
];

/** Define a test that `holds` is true for every number of players, at every size of stage. */
function always(name, holds) {
	test(name, () => {
		for (const [width, height] of STAGES) {
			for (let players = 3; players <= 100; players++) {
				const { size, at } = plan(width, height, players);
				const seats = Array.from({ length: players }, (_, seat) => at(seat));
				assert.ok(holds({ seats, size, width, height }), `${players} on ${width}×${height}`);
			}
		}
	});
}

always("every seat is on the stage", ({ seats, size, width, height }) =>
	seats.every(({ x, y }) => 2 * Math.abs(x) + size <= width && 2 * Math.abs(y) + size <= height),
);

// Seats may overlap by a fifth. That happens only corner to corner, between the two rows of a
// crowded table, and nothing is drawn in a seat's corners.
always("seats keep apart", ({ seats, size }) =>
	seats.every((one, n) =>
		seats
			.slice(n + 1)
			.every(({ x, y }) => Math.max(Math.abs(one.x - x), Math.abs(one.y - y)) >= 0.8 * size),
	),
);

always("the first seat is nearest the viewer, with the next on its left", ({ seats }) => {
	const [first, next] = seats;
	const lowest = Math.max(...seats.map(({ y }) => y));
	return Math.abs(first.x) < 5 && first.y > lowest - 1 && next.x < 0;
});

// Each seat is compared with the one two places before it. At a crowded table the seats alternate
// between two rows, so that one is its neighbour in the same row.
always("seats go clockwise, once round", ({ seats }) => {
	const angles = seats
		.slice(1)
		.map(({ x, y }) => (Math.atan2(-x, y) + 2 * Math.PI) % (2 * Math.PI));
	return angles.every((angle, n) => n < 2 || angle > angles[n - 2]);
});

test("an empty table has a size", () => {
	assert.ok(plan(390, 380, 0).size > 0);
});

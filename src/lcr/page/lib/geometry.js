// Works out where the seats go round the table, and how large they can be. All lengths are in
// pixels, and positions are measured from the centre of the table. This module uses no DOM.

/** Extra margin for a crowded table, where each seat's chip count is drawn below the seat. */
const COUNT_ROOM = 12;

/**
 * Lay out a table in a box of this width and height, with the largest seats that fit.
 * @param {number} width
 * @param {number} height
 * @param {number} players
 */
export function plan(width, height, players) {
	// On a big screen, many players sit in a zigzag of two rows, which leaves room for their names.
	const rows = players > 24 && Math.min(width, height) > 450 ? 2 : 1;
	const places = rows * Math.ceil(players / rows);
	let size = Math.min(width, height) / (rows > 1 ? 8 : players > 6 ? 4.6 : 4);
	let rim = rimFor(width, height, size, players, rows);
	while (size > 6 && rim.length < (places / rows) * size) {
		size *= 0.97;
		rim = rimFor(width, height, size, players, rows);
	}
	const outward = size * (rows - 1);

	/**
	 * The centre of a seat, and the clockwise direction of the table's edge there, in radians.
	 * @param {number} seat The seat's number, counted clockwise from the bottom of the table.
	 */
	const at = (seat) => {
		const { x, y, heading } = rim.at(seat / places);
		const out = seat % 2 ? 0 : outward;
		return { x: x + out * Math.sin(heading), y: y - out * Math.cos(heading), heading };
	};

	/**
	 * How wide a box of this height can be, in the middle of the table, without touching a seat.
	 * @param {number} height
	 * @param {number} seatWidth
	 */
	const clear = (height, seatWidth) =>
		Math.min(
			2 * rim.across - size,
			...Array.from({ length: players }, (_, seat) => at(seat))
				.filter(({ y }) => 2 * Math.abs(y) < height + 0.9 * size)
				.map(({ x }) => 2 * Math.abs(x) - seatWidth),
		);
	return {
		/** The width and height of one seat. */
		size,
		at,
		clear,
		/** The distance from one seat's centre to the next, as a multiple of `size`. */
		gap: rim.length / (places * size),
		felt: { width: 2 * (rim.across + outward), height: 2 * (rim.down + outward) },
		/** The radius of the felt's corners. */
		corner: rim.corner + outward,
		/** The free space inside the ring of seats. */
		room: { width: 2 * rim.across - size, height: 2 * rim.down - size },
	};
}

/**
 * The line along which the seats' centres lie: a rounded rectangle, traced clockwise from the
 * bottom. More than 30 players get tighter corners, which makes the line longer.
 * @param {number} width
 * @param {number} height
 * @param {number} size
 * @param {number} players
 * @param {number} rows With two rows of seats, the line is that of the inner row.
 */
function rimFor(width, height, size, players, rows) {
	const stretch = 1 + players / 14;
	const margin = Math.max(size * 1.1, size + COUNT_ROOM, height / 10) + 2 * size * (rows - 1);
	const across = Math.min(width - margin, (height - margin) * stretch) / 2;
	const down = Math.min((height - margin) / 2, across * stretch);
	const corner = Math.min(across, down) * (players > 30 ? 0.55 : 1);
	const points = [{ x: 0, y: down, far: 0 }];
	/**
	 * Add a point to the outline along which the seats are evenly spaced. Its distance from the last
	 * point counts as the larger of the horizontal and the vertical distance. Seats are squares, so
	 * spacing them by that measure keeps them from overlapping.
	 * @param {number} x
	 * @param {number} y
	 */
	const lineTo = (x, y) => {
		const last = points[points.length - 1];
		points.push({ x, y, far: last.far + Math.max(Math.abs(x - last.x), Math.abs(y - last.y)) });
	};
	[
		[-1, 1],
		[-1, -1],
		[1, -1],
		[1, 1],
	].forEach(([right, below], quarter) => {
		for (let part = 0; part <= 16; part++) {
			const angle = ((1 + quarter + part / 16) * Math.PI) / 2;
			lineTo(
				right * (across - corner) + corner * Math.cos(angle),
				below * (down - corner) + corner * Math.sin(angle),
			);
		}
	});
	lineTo(0, down);
	const length = points[points.length - 1].far;

	/**
	 * A point on the line, and the line's direction there.
	 * @param {number} share How far along the line the point is, from 0 up to but not including 1.
	 */
	const at = (share) => {
		const next = points.findIndex((point) => point.far > share * length + 1e-6);
		const [from, to] = [points[next - 1], points[next]];
		const part = (share * length - from.far) / (to.far - from.far);
		const [dx, dy] = [to.x - from.x, to.y - from.y];
		return { x: from.x + part * dx, y: from.y + part * dy, heading: Math.atan2(dy, dx) };
	};
	return { across, down, corner, length, at };
}

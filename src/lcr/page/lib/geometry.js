// Where seats go on a stage of a given size. Pure: no DOM.

/** In a crowd, a seat's count of chips hangs below it. */
const COUNT_ROOM = 12;

/** @param {number} width @param {number} height @param {number} players */
export function plan(width, height, players) {
	// On a big screen a crowd sits in a zigzag of two rows, which leaves room for names.
	const rows = players > 24 && Math.min(width, height) > 450 ? 2 : 1;
	const places = rows * Math.ceil(players / rows);
	let size = Math.min(width, height) / (rows > 1 ? 8 : players > 6 ? 4.6 : 4);
	let rim = rimFor(width, height, size, players, rows);
	while (size > 6 && rim.length < (places / rows) * size) {
		size *= 0.97;
		rim = rimFor(width, height, size, players, rows);
	}
	const outward = size * (rows - 1);

	/** @param {number} seat Counted clockwise from the bottom. */
	const at = (seat) => {
		const { x, y, heading } = rim.at(seat / places);
		const out = seat % 2 ? 0 : outward;
		return { x: x + out * Math.sin(heading), y: y - out * Math.cos(heading), heading };
	};

	/** The width that no seat reaches into, of a strip across the middle.
	 * @param {number} height @param {number} seatWidth */
	const clear = (height, seatWidth) =>
		Math.min(
			2 * rim.across - size,
			...Array.from({ length: players }, (_, seat) => at(seat))
				.filter(({ y }) => 2 * Math.abs(y) < height + 0.9 * size)
				.map(({ x }) => 2 * Math.abs(x) - seatWidth),
		);
	return {
		size,
		at,
		clear,
		gap: rim.length / (places * size),
		felt: { width: 2 * (rim.across + outward), height: 2 * (rim.down + outward) },
		corner: rim.corner + outward,
		room: { width: 2 * rim.across - size, height: 2 * rim.down - size },
	};
}

/** The table's edge, clockwise from the bottom. A crowd gets a squarer table.
 * @param {number} width @param {number} height @param {number} size
 * @param {number} players @param {number} rows With two, this is the inner row. */
function rimFor(width, height, size, players, rows) {
	const stretch = 1 + players / 14;
	const margin = Math.max(size * 1.1, size + COUNT_ROOM, height / 10) + 2 * size * (rows - 1);
	const across = Math.min(width - margin, (height - margin) * stretch) / 2;
	const down = Math.min((height - margin) / 2, across * stretch);
	const corner = Math.min(across, down) * (players > 30 ? 0.55 : 1);
	const points = [{ x: 0, y: down, far: 0 }];
	/** Seats are square, so what keeps two apart is the larger of their distances across and down.
	 * @param {number} x @param {number} y */
	const reach = (x, y) => {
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
			reach(
				right * (across - corner) + corner * Math.cos(angle),
				below * (down - corner) + corner * Math.sin(angle),
			);
		}
	});
	reach(0, down);
	const length = points[points.length - 1].far;

	/** @param {number} share How far round, from 0 up to 1. */
	const at = (share) => {
		const next = points.findIndex((point) => point.far > share * length + 1e-6);
		const [from, to] = [points[next - 1], points[next]];
		const part = (share * length - from.far) / (to.far - from.far);
		const [dx, dy] = [to.x - from.x, to.y - from.y];
		return { x: from.x + part * dx, y: from.y + part * dy, heading: Math.atan2(dy, dx) };
	};
	return { across, down, corner, length, at };
}

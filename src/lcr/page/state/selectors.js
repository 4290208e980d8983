// Selectors: pure functions that derive facts from the state, for any component that needs them.

/** @typedef {string | null | undefined} Name */

/** @param {State} state @param {Name} name */
export const seatOf = ({ table }, name) => table.seats.find((seat) => seat.name === name);

/** @param {State} state @param {Name} name */
export const isMine = ({ you }, name) => you.seats.includes(name ?? "");

/** @param {State} state @param {Name} name */
export const mayActFor = ({ you }, name) => you.acts_for.includes(name ?? "");

/**
 * Whether the current turn is played on this device. A host who has no seats is taken to be running
 * a shared screen, so every turn is theirs.
 * @param {State} state
 */
export const isMyTurn = (state) =>
	isMine(state, state.turn?.player) || (state.you.host && !state.you.seats.length);

/**
 * Whether this device is passed round among several players.
 * @param {State} state
 */
export const isShared = ({ you }) => you.seats.length > 1;

/**
 * Whether the table is turned so that the player whose turn it is sits at the bottom of a shared
 * screen. Their left is then the screen's left.
 * @param {State} state
 */
export function facesTheRoller(state) {
	const { turn, table, still } = state;
	const byItself = seatOf(state, turn?.player)?.auto || table.options.pace === "automatic";
	return isShared(state) && !still && isMine(state, turn?.player) && !byItself;
}

/**
 * The chips that the thrown dice send, if a player on this device is passing them by hand.
 * @param {State} state
 * @returns {Replies.Pass[]}
 */
export function passesByHand(state) {
	const { turn } = state;
	const roller = seatOf(state, turn?.player);
	if (!turn || !roller || !isMine(state, roller.name)) return [];
	return [...turn.thrown.replace(/[^LCR]/g, "")].map((face) => {
		const to = { L: roller.left, R: roller.right }[face] ?? null;
		return { face, from: roller.name, to, chips: 1 };
	});
}

/**
 * Whether a child is playing, so that the screen shows no percentages or minus signs. That is so on
 * the turn of anyone who passes their own chips, and all round on a device that only they use.
 * @param {State} state
 */
export function isChildsTurn(state) {
	const { turn, you } = state;
	/** @param {string} name */
	const isChild = (name) => seatOf(state, name)?.passes_own;
	return Boolean(turn && (isChild(turn.player) || (you.seats.length && you.seats.every(isChild))));
}

/**
 * Whether this device reads the game aloud. Until its user decides, it does if a child plays on it.
 * @param {State} state
 */
export const isSpeaking = (state) =>
	state.speaking ??
	(!state.muted &&
		Boolean(state.table) &&
		state.you.seats.some((name) => seatOf(state, name)?.passes_own));

/**
 * Whether this device can make moves in this round, as a player or as the host.
 * @param {State} state
 */
export const takesPart = (state) =>
	state.you.host || state.table.ring.some((name) => isMine(state, name));

/**
 * Whether this device is choosing the player from whom a wild takes a chip.
 * @param {State} state
 */
export const isChoosing = (state) =>
	state.turn?.task === "choose" && (isMyTurn(state) || state.choosingForOther);

/** @param {State} state @param {Name} name */
export function lookOf(state, name) {
	const seat = seatOf(state, name);
	return { look: seat?.look ?? 0, bot: seat?.bot };
}

/**
 * How many chips the screen shows for a player, or undefined if they are not in a round.
 * @param {State} state
 * @param {string} name
 */
export const chipsOf = ({ turn, table, chips }, name) =>
	turn ? chips[table.ring.indexOf(name)] : undefined;

/**
 * The chances of winning from the position on the screen. They are undefined until the server has
 * sent them, when the table has turned the odds off, and on a child's turn.
 * @param {State} state
 */
export function chancesNow(state) {
	const { turn, table, chances, step } = state;
	if (!turn || !table.options.odds || isChildsTurn(state)) return undefined;
	return chances.find((each) => each.step === step);
}

/** @param {State} state @param {string} name */
export const chanceOf = (state, name) =>
	chancesNow(state)?.shown[state.table.ring.indexOf(name)] ?? "";

/**
 * The names of the players who have not left the table, in clockwise order.
 * @param {State} state
 */
export const seated = ({ table }) =>
	table.seats.filter((seat) => !seat.gone).map((seat) => seat.name);

/**
 * The indexes in `table.payments` of the payments to or from this device's players, including
 * players who have left.
 * @param {State} state
 */
export const myPayments = (state) => [
	...new Set(
		[...state.you.seats, ...state.you.left].flatMap((name) => seatOf(state, name)?.payments ?? []),
	),
];

/**
 * Whether this device may enter the faces of the real dice for the current turn.
 * @param {State} state
 */
export const mayTapIn = (state) =>
	mayActFor(state, state.turn?.player) && state.turn?.task !== "choose";

/**
 * The names that this device can claim with "That's me": every person who plays, or has played, on
 * another device.
 * @param {State} state
 */
export const claimable = ({ table, you }) =>
	table.seats
		.filter(({ name, bot }) => !bot && ![...you.seats, ...you.left].includes(name))
		.map(({ name }) => name);

/**
 * Whether the card for joining appears by itself, without a press of "Add a player". The host gets
 * it while setting the table up, and a guest while they have no seat. After the evening, a new
 * device gets it so that someone can claim their seat and see what they owe.
 * @param {State} state
 */
export function isJoining(state) {
	const { table, turn, you } = state;
	if (you.host) return !turn && !table.over && !(table.begun && you.seats.length);
	if (!table.over) return !you.seats.length;
	return !(you.seats.length || you.left.length || you.barred) && claimable(state).length > 0;
}

/**
 * Whether any of these parts of the state has changed. A component that rolls do not affect uses
 * this to avoid drawing itself again after every roll.
 * @param {State} state
 * @param {State} before
 * @param {...(keyof State)} parts
 */
export const changed = (state, before, ...parts) =>
	parts.some((part) => state[part] !== before[part]);

/**
 * The names of the players whom the screen shows with chips, in clockwise order.
 * @param {State} state
 */
export const holders = ({ turn, table, chips }) =>
	turn ? table.ring.filter((_, seat) => chips[seat]) : [];

/**
 * Whether the round is near its end: someone is out, and at most three players have chips.
 * @param {State} state
 */
export function isEndgame(state) {
	const left = holders(state).length;
	return left > 0 && left <= 3 && left < state.table.ring.length;
}

/**
 * For a player with no chips, the face of the next roll that would pass them one: "L" or "R". It is
 * "" if the player has chips, or does not sit next to the roller.
 * @param {State} state
 * @param {string} name
 */
export function wayBackIn(state, name) {
	if (chipsOf(state, name) !== 0 || state.turn?.task === "choose") return "";
	const roller = seatOf(state, state.turn?.player);
	return name === roller?.left ? "L" : name === roller?.right ? "R" : "";
}

/**
 * The connected device that holds a player's seat. Only the host is told about devices, so for a
 * guest this is always undefined.
 * @param {State} state
 * @param {string} name
 */
export const deviceOf = ({ you }, name) => you.devices.find(({ seats }) => seats.includes(name));

/**
 * The evening's champion once the evening is over, and until then the last round's winner.
 * @param {State} state
 */
export const latestWinner = ({ table }) => (table.over ? table.champion : table.winner);

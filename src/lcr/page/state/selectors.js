// Questions that components ask of the state.

/** @typedef {string | null | undefined} Name */

/** @param {State} state @param {Name} name */
export const seatOf = ({ table }, name) => table.seats.find((seat) => seat.name === name);

/** @param {State} state @param {Name} name */
export const isMine = ({ you }, name) => you.seats.includes(name ?? "");

/** @param {State} state @param {Name} name */
export const mayActFor = ({ you }, name) => you.acts_for.includes(name ?? "");

/** A host's screen with no seats of its own is there to move for everyone. @param {State} state */
export const isMyTurn = (state) =>
	isMine(state, state.turn?.player) || (state.you.host && !state.you.seats.length);

/** Whether this device has any moves to make in this round. @param {State} state */
export const takesPart = (state) =>
	state.you.host || state.table.ring.some((name) => isMine(state, name));

/** Whether a wild's targets are offered here. @param {State} state */
export const isChoosing = (state) =>
	state.turn?.task === "choose" && (isMyTurn(state) || state.choosingForOther);

/** @param {State} state @param {Name} name */
export function lookOf(state, name) {
	const seat = seatOf(state, name);
	return { look: seat?.look ?? 0, bot: seat?.bot };
}

/** Undefined for someone who is not in this round. @param {State} state @param {string} name */
export const chipsOf = ({ turn, table, chips }, name) =>
	turn ? chips[table.ring.indexOf(name)] : undefined;

/** The chances of the position on screen, once they have come. @param {State} state */
export const chancesNow = ({ turn, table, chances, step }) =>
	turn && table.options.odds ? chances.find((each) => each.step === step) : undefined;

/** @param {State} state @param {string} name */
export const chanceOf = (state, name) =>
	chancesNow(state)?.shown[state.table.ring.indexOf(name)] ?? "";

/** Everyone who has not gone, clockwise. @param {State} state */
export const seated = ({ table }) =>
	table.seats.filter((seat) => !seat.gone).map((seat) => seat.name);

/** Which of the table's payments concern anyone who played on this device. @param {State} state */
export const myPayments = (state) => [
	...new Set(
		[...state.you.seats, ...state.you.left].flatMap((name) => seatOf(state, name)?.payments ?? []),
	),
];

/** Whether this device may say what the real dice show. @param {State} state */
export const mayTapIn = (state) =>
	mayActFor(state, state.turn?.player) && state.turn?.task !== "choose";

/** The people who play, or have played, on other devices. @param {State} state */
export const claimable = ({ table, you }) =>
	table.seats
		.filter(({ name, bot }) => !bot && ![...you.seats, ...you.left].includes(name))
		.map(({ name }) => name);

/** Whether this device is offered a seat without having asked. @param {State} state */
export function isJoining(state) {
	const { table, turn, you } = state;
	if (you.host) return !turn && !table.over && !(table.begun && you.seats.length);
	if (!table.over) return !you.seats.length;
	return !(you.seats.length || you.left.length || you.barred) && claimable(state).length > 0;
}

/** So that what a roll leaves alone is not drawn again for each one.
 * @param {State} state @param {State} before @param {...(keyof State)} parts */
export const changed = (state, before, ...parts) =>
	parts.some((part) => state[part] !== before[part]);

/** Who has chips on screen, clockwise. @param {State} state */
export const holders = ({ turn, table, chips }) =>
	turn ? table.ring.filter((_, seat) => chips[seat]) : [];

/** Whether so few hold chips that the round is building to its end. @param {State} state */
export function isEndgame(state) {
	const left = holders(state).length;
	return left > 0 && left <= 3 && left < state.table.ring.length;
}

/** The face of the coming roll that would bring this player back in, if there is one.
 * @param {State} state @param {string} name */
export function wayBackIn(state, name) {
	if (chipsOf(state, name) !== 0 || state.turn?.task === "choose") return "";
	const roller = seatOf(state, state.turn?.player);
	return name === roller?.left ? "L" : name === roller?.right ? "R" : "";
}

/** For the host, the connected device that holds this seat. @param {State} state @param {string} name */
export const deviceOf = ({ you }, name) => you.devices.find(({ seats }) => seats.includes(name));

// The table as this screen shows it, which trails the server while the dice are in the air.

export const view = {
  // Nothing is drawn until the server has sent these two.
  table: /** @type {Overview} */ (/** @type {unknown} */ (null)),
  you: /** @type {You} */ (/** @type {unknown} */ (null)),
  /** @type {Turn | null} */
  turn: null,
  step: -1,
  said: "",
  /** @type {string | undefined} */
  undo: undefined,
  /** The chips as drawn: they change only once the flying ones arrive. @type {number[]} */
  stacks: [],
  pot: 0,
  rolling: false,
  /** By step, so that chances wait for their dice to land. @type {Map<number, Chances>} */
  chances: new Map(),
  /** @type {Advice | null} */
  advice: null,
  /** @type {Story | null} */
  story: null,
  forecast: "",
  /** @type {string | null} */
  invite: null,
  addingPlayer: false,
};

/** @param {string} name */
export const seatOf = (name) => view.table.seats.find((seat) => seat.name === name);

/** @param {string | null | undefined} name */
export const isMine = (name) => view.you.seats.includes(name ?? "");

/** @param {string} name */
export const lookOf = (name) => {
  const seat = seatOf(name);
  return { look: seat?.look ?? 0, bot: seat?.bot };
};

/** Undefined for someone who is not in this round. @param {string} name */
export const chipsOf = (name) =>
  view.turn ? view.stacks[view.table.ring.indexOf(name)] : undefined;

/** @param {string} name */
export function chanceOf(name) {
  const chances = view.turn && view.table.options.odds && view.chances.get(view.step);
  return chances ? chances.shown[view.table.ring.indexOf(name)] : "";
}

/** Everyone who has not gone, clockwise. */
export const seated = () => view.table.seats.filter((seat) => !seat.gone).map((seat) => seat.name);

/** The payments that concern anyone who played on this device. */
export const myPayments = () => [
  ...new Set(
    [...view.you.seats, ...view.you.left]
      .flatMap((name) => seatOf(name)?.payments ?? [])
      .map((payment) => view.table.payments[payment]),
  ),
];

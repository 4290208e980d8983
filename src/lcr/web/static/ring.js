// Seats round a table. Later seats lie clockwise, so each has the next on its own left hand.
import { $, keep, make, write } from "./dom.js";
import { colourOf, dress } from "./looks.js";
import { plan } from "./rim.js";

const MAX_DRAWN_CHIPS = 6;
const SMALLEST_NAMED_SEAT = 48;
const SMALLEST_COUNTED_SEAT = 17;

/**
 * @typedef {import("./looks.js").Look & {
 *   name: string, label?: string, chips?: number, chance?: string, wins?: number, net?: string,
 *   up?: boolean, mine?: boolean, target?: boolean
 * }} Sitter
 */

const stage = $(".stage");
const seats = $(".seats");
const arrows = make("div");
seats.before(arrows);
let nearest = 0;
let laidOut = "";
new ResizeObserver(layOut).observe(stage);

/** @param {Sitter[]} sitters @param {number} bottom The seat to draw nearest the viewer. */
export function drawRing(sitters, bottom) {
  const names = sitters.map((sitter) => sitter.name);
  keep(seats, names, makeSeat).forEach((seat, n) => {
    drawSeat(seat, sitters[n]);
  });
  nearest = bottom;
  const seating = JSON.stringify([bottom, names]);
  if (seating !== laidOut) layOut();
  laidOut = seating;
}

export function makeSeat() {
  const parts = ["avatar", "name", "net", "stack", "count", "chance"];
  return make("div", "seat", ...parts.map((part) => make(part === "name" ? "bdi" : "span", part)));
}

/** @param {HTMLElement} seat @param {Sitter} sitter */
export function drawSeat(seat, sitter) {
  dress($(".avatar", seat), sitter);
  seat.style.setProperty("--colour", colourOf(sitter));
  write($(".name", seat), sitter.label ?? sitter.name);
  write($(".count", seat), sitter.chips ?? (sitter.wins ? `👑${sitter.wins}` : ""));
  write($(".net", seat), sitter.net ?? "");
  write($(".chance", seat), sitter.chance ?? "");
  const drawn = Math.min(sitter.chips ?? 0, MAX_DRAWN_CHIPS);
  keep($(".stack", seat), [...Array(drawn).keys()].map(String), () => make("i", "chip"));
  seat.classList.toggle("down", Boolean(sitter.net?.startsWith("-")));
  seat.classList.toggle("out", sitter.chips === 0);
  for (const state of /** @type {const} */ (["up", "mine", "target"])) {
    seat.classList.toggle(state, Boolean(sitter[state]));
  }
}

/** @param {string} name */
export const seatElement = (name) =>
  /** @type {HTMLElement[]} */ ([...seats.children]).find((seat) => seat.dataset.key === name);

function layOut() {
  const { width, height } = stage.getBoundingClientRect();
  const players = seats.children.length;
  if (!width || !height) return;
  const { size, at, gap, felt, corner, room } = plan(width, height, players);
  stage.style.setProperty(
    "--name",
    String(Math.max(1, Math.min(gap, (width - felt.width) / size, 1.7))),
  );
  stage.style.setProperty("--seat", `${size}px`);
  stage.style.setProperty("--room", `${room.width}px`);
  stage.style.setProperty(
    "--die",
    `${Math.min(room.width / 4.2, room.height / 3.9, height / 6.5)}px`,
  );
  stage.classList.toggle("crowded", size < SMALLEST_NAMED_SEAT && players > 6);
  stage.classList.toggle("packed", size < SMALLEST_COUNTED_SEAT);
  Object.assign($(".felt").style, {
    width: `${felt.width}px`,
    height: `${felt.height}px`,
    borderRadius: `${corner}px`,
  });

  /** @param {HTMLElement} element @param {number} seat */
  const place = (element, seat) => {
    const { x, y, heading } = at((seat - nearest + players) % players);
    Object.assign(element.style, { left: `${width / 2 + x}px`, top: `${height / 2 + y}px` });
    return heading;
  };
  /** @type {HTMLElement[]} */ ([...seats.children]).forEach(place);
  arrows.replaceChildren();
  for (let seat = 0; seat < players && gap > 1.12; seat++) {
    const arrow = arrows.appendChild(make("span", "arrow", "➤"));
    arrow.style.rotate = `${place(arrow, seat + 0.5)}rad`;
  }
}

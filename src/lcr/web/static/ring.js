// Seats round a table. Later seats lie clockwise, so each has the next on its own left hand.
import { $, keep, make, write } from "./dom.js";
import { colourOf, dress } from "./looks.js";

const MAX_DRAWN_CHIPS = 6;
const SMALLEST_NAMED_SEAT = 52;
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
  // Shrink the seats until they all fit along the rim.
  let size = Math.min(width, height) / (players > 6 ? 4.6 : 4);
  let rim = rimFor(width, height, size, players);
  while (size > 6 && rim.length < players * size) {
    size *= 0.97;
    rim = rimFor(width, height, size, players);
  }
  const room = { width: 2 * rim.across - size, height: 2 * rim.down - size };
  stage.style.setProperty("--seat", `${size}px`);
  stage.style.setProperty("--room", `${room.width}px`);
  stage.style.setProperty(
    "--die",
    `${Math.min(room.width / 4.2, room.height / 3.7, height / 6.5)}px`,
  );
  stage.classList.toggle("crowded", size < SMALLEST_NAMED_SEAT && players > 6);
  stage.classList.toggle("packed", size < SMALLEST_COUNTED_SEAT);
  Object.assign($(".felt").style, {
    width: `${2 * rim.across}px`,
    height: `${2 * rim.down}px`,
    borderRadius: `${rim.corner}px`,
  });

  /** @param {HTMLElement} element @param {number} seat */
  const place = (element, seat) => {
    const { x, y, heading } = rim.at(((seat - nearest + players) % players) / players);
    Object.assign(element.style, { left: `${width / 2 + x}px`, top: `${height / 2 + y}px` });
    return heading;
  };
  /** @type {HTMLElement[]} */ ([...seats.children]).forEach(place);
  arrows.replaceChildren();
  for (let seat = 0; seat < players && rim.length > 1.12 * players * size; seat++) {
    const arrow = arrows.appendChild(make("span", "arrow", "➤"));
    arrow.style.rotate = `${place(arrow, seat + 0.5)}rad`;
  }
}

/** The table's edge, clockwise from the bottom. A crowd gets a squarer table.
 * @param {number} width @param {number} height @param {number} size @param {number} players */
function rimFor(width, height, size, players) {
  const stretch = 1 + players / 14;
  const margin = Math.max(size * 1.1, height / 10);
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

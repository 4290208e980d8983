// Taking a turn: the Roll button, the keys for real dice, and choosing a wild's target.
import { $, count, keep, make, offer, write } from "./dom.js";
import { sitter } from "./felt.js";
import { send } from "./line.js";
import { dress, glyph, symbolOf } from "./looks.js";
import { drawSeat, makeSeat } from "./ring.js";
import { chanceOf, chipsOf, isMine, lookOf, seatOf, view } from "./view.js";
import { announce, prompt } from "./voice.js";

// On a shared device, the second half of a double tap would otherwise roll for the next player.
const DOUBLE_TAP_MS = 450;

const roll = $("#roll");
const hand = [...$("#hand").children].map((place) => place.appendChild(makeSeat()));
let lastMove = -DOUBLE_TAP_MS;
let tapped = { step: -1, faces: "" };

const mayAct = () => Boolean(view.turn) && (isMine(view.turn?.player) || view.you.host);

/** A host's screen with no seats of its own is there to roll for everyone. */
const isMyTurn = () => isMine(view.turn?.player) || (view.you.host && !view.you.seats.length);

/** @param {"roll" | "take"} type @param {object} [fields] */
function move(type, fields) {
  if (view.rolling || performance.now() - lastMove < DOUBLE_TAP_MS) return;
  lastMove = performance.now();
  send(type, { step: view.step, ...fields });
}

export function drawControls() {
  const { turn, table, you } = view;
  offer($("#undo"), view.undo && (you.host || isMine(view.undo)) && `↶ Undo ${view.undo}'s roll`);
  $("#controls").hidden = !turn;
  if (!turn) return;
  const [wild, real] = [turn.targets.length > 0, table.terms.real_dice];
  const hadFocus = $("#wild").contains(document.activeElement);
  write($("#said"), view.said || turn.prompt);
  drawHand(turn);

  const next = !isMyTurn() && isMine(turn.next);
  const who = `${symbolOf(lookOf(turn.player))} ${turn.player}`;
  roll.hidden = real || !(you.host || table.ring.some(isMine));
  roll.setAttribute("aria-disabled", String(!isMyTurn() || wild));
  roll.classList.toggle("next", next);
  roll.classList.toggle("aside", wild && mayAct());
  write($("span", roll), isMyTurn() ? who : next ? "You're next!" : `Waiting for ${who}`);
  const stalled = you.host && !isMyTurn() && !wild && !real && !seatOf(turn.player)?.bot;
  offer($("#roll-for"), stalled && `Roll for ${turn.player}`);

  $("#keypad").hidden = !real || !(you.host || table.ring.some(isMine));
  if (real) drawKeypad(turn);
  $("#wild").hidden = !wild || !mayAct() || (Boolean(seatOf(turn.player)?.bot) && !isMyTurn());
  drawTargets(turn);
  if (hadFocus && !$("#wild").contains(document.activeElement)) focusControls();
}

export function focusControls() {
  const button = roll.hidden ? document.querySelector("#keypad:not([hidden]) button") : roll;
  if (button instanceof HTMLElement) button.focus({ preventScroll: true });
}

/** This device's player, between their two neighbours. @param {Turn} turn */
function drawHand(turn) {
  const { ring } = view.table;
  const from = view.you.seats.length > 1 ? ring.indexOf(turn.player) : 0;
  const me = [...ring.slice(from), ...ring].find(isMine);
  $("#hand").hidden = !me || (turn.targets.length > 0 && mayAct());
  if (!me) return;
  [1, 0, -1].forEach((side, n) => {
    drawSeat(hand[n], sitter(ring[(ring.indexOf(me) + side + ring.length) % ring.length]));
  });
  write($("#hand .tag:not([data-face])"), chanceOf(me));
}

/** @param {Turn} turn */
function drawTargets(turn) {
  const advice = view.advice?.step === view.step ? view.advice : null;
  write($("#wild legend"), `★ ${turn.player}, tap who loses a chip to you`);
  write($("#advice"), advice?.said ?? "");
  $("#hint").hidden = !view.table.options.odds;
  const buttons = keep($("#wild .targets"), turn.targets, (target) => {
    const avatar = make("span", "avatar");
    avatar.setAttribute("aria-hidden", "true");
    dress(avatar, lookOf(target));
    const button = make(
      "button",
      "",
      avatar,
      make("span", "", make("bdi", "", target), " ", make("small")),
    );
    button.onclick = () => move("take", { target });
    return button;
  });
  turn.targets.forEach((target, n) => {
    const chance = advice ? ` → ${advice.chances[target]}` : "";
    write($("small", buttons[n]), count(chipsOf(target) ?? 0, "chip") + chance);
  });
}

/** @param {Turn} turn */
function drawKeypad(turn) {
  if (tapped.step !== view.step) tapped = { step: view.step, faces: "" };
  const open = mayAct() && !turn.targets.length;
  const dice = turn.dice === 1 ? "die" : `${turn.dice} dice`;
  write($("#keypad legend"), open ? `Tap in ${turn.player}'s ${dice}` : turn.prompt);
  write(
    $("#keypad output"),
    open ? [...tapped.faces.padEnd(turn.dice, "_")].map(glyph).join("") : "",
  );
  const keys = view.table.keys.map((key) => key.join(""));
  for (const button of keep($("#keypad .keys"), keys, makeKey)) {
    button.setAttribute("aria-disabled", String(!open));
  }
}

/** @param {string} key What the button shows, then the face that it stands for. */
function makeKey([label, face]) {
  const button = make("button", "", glyph(label));
  button.dataset.face = face;
  button.setAttribute("aria-label", { ".": "Dot", W: "Wild" }[label] ?? label);
  button.onclick = () => {
    const { turn } = view;
    if (!turn || !mayAct() || turn.targets.length) return announce(prompt());
    if (view.rolling) return;
    tapped.faces += face;
    drawKeypad(turn);
    if (tapped.faces.length < turn.dice) return;
    send("roll", tapped);
    tapped.faces = "";
  };
  return button;
}

roll.onclick = () => {
  if (view.rolling) return;
  if (!isMyTurn()) announce(`Not yet. ${prompt()}`);
  else if (view.turn?.targets.length) $("#wild .targets button").focus();
  else move("roll");
};
$("#roll-for").onclick = () => {
  move("roll");
  focusControls();
};
$("#undo").onclick = () => send("undo", { step: view.step });
$("#hint").onclick = () => send("hint");
$("#clear").onclick = () => {
  tapped.faces = "";
  drawControls();
};
$(".seats").onclick = (event) => {
  const seat = /** @type {Element} */ (event.target).closest(".target");
  if (seat instanceof HTMLElement && mayAct()) move("take", { target: seat.dataset.key });
};

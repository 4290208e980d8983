// Taking a turn: this device's player between their neighbours, and the Roll button.
import { $, offer, write } from "./dom.js";
import { sitter } from "./felt.js";
import { drawKeypad } from "./keypad.js";
import { send } from "./line.js";
import { symbolOf } from "./looks.js";
import { drawSeat, makeSeat } from "./ring.js";
import { isMyTurn, move } from "./taps.js";
import { chanceOf, isMine, lookOf, seatOf, view } from "./view.js";
import { announce, prompt } from "./voice.js";
import { drawWild } from "./wild.js";

const roll = $("#roll");
const hand = [...$("#hand").children].map((place) => place.appendChild(makeSeat()));
/** The step at which the host has offered to choose for someone else's wild. */
let choosingFor = -1;

export function drawControls() {
  const { turn, table, you } = view;
  $("#controls").hidden = !turn;
  drawKeypad();
  if (!turn) return;
  const [wild, real] = [turn.targets.length > 0, table.terms.real_dice];
  const choosing = wild && (isMyTurn() || choosingFor === view.step);
  const hadFocus = $("#wild").contains(document.activeElement);
  write($("#said"), view.said || turn.prompt);
  drawHand(turn, choosing);

  const next = !isMyTurn() && isMine(turn.next);
  const who = `${symbolOf(lookOf(turn.player))} ${turn.player}`;
  roll.hidden = real || !(you.host || table.ring.some(isMine));
  roll.setAttribute("aria-disabled", String(!isMyTurn() || wild));
  roll.classList.toggle("next", next);
  roll.classList.toggle("aside", choosing);
  write($("span", roll), isMyTurn() ? who : next ? "You're next!" : `Waiting for ${who}`);

  const helps = you.host && !isMyTurn() && !choosing && !seatOf(turn.player)?.bot;
  offer(
    $("#roll-for"),
    helps && (wild || !real) && `${wild ? "Choose" : "Roll"} for ${turn.player}`,
  );
  const [only, ...others] = you.seats;
  offer($("#wake"), !others.length && seatOf(only)?.auto && "Playing by itself. Take it back");

  drawWild(turn, choosing);
  if (hadFocus && !$("#wild").contains(document.activeElement)) focusControls();
}

/** With real dice it is the keypad as a whole, so that a habitual Enter taps in nothing. */
export function focusControls() {
  (roll.hidden ? $("#keypad") : roll).focus({ preventScroll: true });
}

/** @param {Turn} turn @param {boolean} choosing */
function drawHand(turn, choosing) {
  const { ring } = view.table;
  const from = view.you.seats.length > 1 ? ring.indexOf(turn.player) : 0;
  const me = [...ring.slice(from), ...ring].find(isMine);
  $("#hand").hidden = !me || choosing;
  if (!me) return;
  [1, 0, -1].forEach((side, n) => {
    drawSeat(hand[n], sitter(ring[(ring.indexOf(me) + side + ring.length) % ring.length]));
  });
  write($("#hand .tag:not([data-face])"), chanceOf(me));
}

roll.onclick = () => {
  if (view.rolling) return;
  if (!isMyTurn()) announce(`Not yet. ${prompt()}`);
  else if (view.turn?.targets.length) $("#wild .targets button").focus();
  else move("roll");
};
$("#roll-for").onclick = () => {
  if (view.turn?.targets.length) choosingFor = view.step;
  else move("roll");
  drawControls();
  if ($("#wild").hidden) focusControls();
  else $("#wild .targets button").focus();
};
$("#wake").onclick = () => {
  send("autoplay", { name: view.you.seats[0], on: false });
  focusControls();
};

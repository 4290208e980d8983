// Taking a turn: this device's player between their neighbours, and the Roll button.
import { symbolOf } from "../lib/avatars.js";
import { $, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import {
  chanceOf,
  isChoosing,
  isMine,
  isMyTurn,
  lookOf,
  seatOf,
  takesPart,
} from "../state/selectors.js";
import { prompt } from "./announcer.js";
import { sitter } from "./felt.js";
import { createKeypad } from "./keypad.js";
import { drawSeat, makeSeat } from "./seat.js";
import { createWild } from "./wild.js";

/** @param {App} app @returns {Draw} */
export function createControls(app) {
  const { store, send, move, announce } = app;
  const [drawKeypad, drawWild] = [createKeypad(app), createWild(app)];
  const hand = [...$("#hand").children].map((place) => place.appendChild(makeSeat()));

  $("#roll").onclick = () => {
    const { state } = store;
    if (state.news) return;
    if (!isMyTurn(state)) announce(sentences(say("page.not_yet"), prompt(state)));
    else if (state.turn?.task === "choose") $("#wild .targets button").focus();
    else move({ type: "roll", step: state.step });
  };
  $("#roll-for").onclick = () => {
    if (store.state.turn?.task === "choose") store.dispatch({ type: "choose_for_other" });
    else move({ type: "roll", step: store.state.step });
    if ($("#wild").hidden) focusControls();
    else $("#wild .targets button").focus();
  };
  $("#wake").onclick = () => {
    send({ type: "autoplay", name: store.state.you.seats[0], on: false });
    focusControls();
  };

  return (state, before) => {
    const { turn } = state;
    $("#controls").hidden = !turn;
    drawKeypad(state, before);
    if (!turn) return;
    const hadFocus = $("#wild").contains(document.activeElement);
    write($("#said"), state.said || turn.prompt);
    drawHand(state, turn, hand);
    drawButtons(state, turn);
    drawWild(state, before);
    if (hadFocus && !$("#wild").contains(document.activeElement)) focusControls();
  };
}

/** With real dice it is the keypad as a whole, so that a habitual Enter taps in nothing. */
export function focusControls() {
  $($("#roll").hidden ? "#keypad" : "#roll").focus({ preventScroll: true });
}

/** @param {State} state @param {Replies.Turn} turn @param {HTMLElement[]} hand */
function drawHand(state, turn, hand) {
  const { ring } = state.table;
  const from = state.you.seats.length > 1 ? ring.indexOf(turn.player) : 0;
  const name = [...ring.slice(from), ...ring].find((each) => isMine(state, each));
  const me = seatOf(state, name);
  $("#hand").hidden = !me || isChoosing(state);
  if (!me) return;
  [me.left, me.name, me.right].forEach((each, n) => {
    drawSeat(hand[n], sitter(state, each ?? ""));
  });
  write($("#hand .tag:not([data-face])"), chanceOf(state, me.name));
}

/** @param {State} state @param {Replies.Turn} turn */
function drawButtons(state, { player, task, next }) {
  const { table, you } = state;
  const [mine, choosing, wild] = [isMyTurn(state), isChoosing(state), task === "choose"];
  const upNext = !mine && isMine(state, next);
  const who = `${symbolOf(lookOf(state, player))} ${player}`;
  const roll = $("#roll");
  roll.hidden = table.terms.real_dice || !takesPart(state);
  roll.setAttribute("aria-disabled", String(!mine || wild));
  // On a device with one seat, Roll always means the same, so it is never held off as new.
  roll.dataset.means = mine && you.seats.length !== 1 ? player : "";
  roll.classList.toggle("next", upNext);
  roll.classList.toggle("aside", choosing);
  const waiting = upNext ? say("page.next_up") : say("page.waiting_for", { player: who });
  write($("span", roll), mine ? who : waiting);

  const helps = you.host && !mine && !choosing && !seatOf(state, player)?.bot;
  const help = say(wild ? "page.choose_for" : "page.roll_for", { player });
  offer($("#roll-for"), helps && (wild || !table.terms.real_dice) && help);
  const [only, ...others] = you.seats;
  offer($("#wake"), !others.length && seatOf(state, only)?.auto && say("page.wake"));
  document.body.classList.toggle("tall-controls", !($("#keypad").hidden && $("#wake").hidden));
}

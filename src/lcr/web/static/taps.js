// Whose move this device may make, and keeping a stray tap from making one.
import { send } from "./line.js";
import { isMine, view } from "./view.js";

// On a shared device, the second half of a double tap would otherwise move for the next player.
export const DOUBLE_TAP_MS = 450;
let lastMove = -DOUBLE_TAP_MS;

export const mayAct = () => Boolean(view.turn) && (isMine(view.turn?.player) || view.you.host);

/** A host's screen with no seats of its own is there to move for everyone. */
export const isMyTurn = () =>
  isMine(view.turn?.player) || (view.you.host && !view.you.seats.length);

/** @param {"roll" | "take" | "undo"} type @param {object} [fields] */
export function move(type, fields) {
  if (view.rolling || performance.now() - lastMove < DOUBLE_TAP_MS) return;
  lastMove = performance.now();
  send(type, { step: view.step, ...fields });
}

/** Let taps pass through something that has just appeared where a finger may still be tapping.
 * @param {HTMLElement} element @param {number} milliseconds */
export function holdOff(element, milliseconds) {
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), milliseconds);
}

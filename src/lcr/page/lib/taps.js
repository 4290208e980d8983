// Keeping a stray tap from making a move.

// On a shared device, the second half of a double tap would otherwise move for the next player.
export const DOUBLE_TAP_MS = 450;

/** The same function, deaf to a call that comes hard on the last.
 * @template T @param {(argument: T) => void} act @returns {(argument: T) => void} */
export function oncePerTap(act) {
  let last = -DOUBLE_TAP_MS;
  return (argument) => {
    if (performance.now() - last < DOUBLE_TAP_MS) return;
    last = performance.now();
    act(argument);
  };
}

/** Let taps pass through something that has just appeared where a finger may still be tapping.
 * @param {HTMLElement} element @param {number} milliseconds */
export function holdOff(element, milliseconds) {
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), milliseconds);
}

// Choosing whom a wild takes from.
import { $, count, keep, make, write } from "./dom.js";
import { send } from "./line.js";
import { dress } from "./looks.js";
import { holdOff, move } from "./taps.js";
import { chipsOf, lookOf, view } from "./view.js";

const SETTLE_MS = 900;
const panel = $("#wild");

/** @param {Turn} turn @param {boolean} choosing */
export function drawWild(turn, choosing) {
  if (choosing && panel.hidden) holdOff(panel, SETTLE_MS);
  panel.hidden = !choosing;
  const advice = view.advice?.step === view.step ? view.advice : null;
  write($("legend", panel), `★ ${turn.player}, tap who loses a chip to you`);
  write($("#advice"), advice?.said ?? "");
  $("#hint").hidden = !view.table.options.odds;
  const buttons = keep($(".targets", panel), turn.targets, makeTarget);
  turn.targets.forEach((target, n) => {
    const chance = advice ? ` → ${advice.chances[target]}` : "";
    write($("small", buttons[n]), count(chipsOf(target) ?? 0, "chip") + chance);
  });
}

/** @param {string} target */
function makeTarget(target) {
  const avatar = make("span", "avatar");
  avatar.setAttribute("aria-hidden", "true");
  dress(avatar, lookOf(target));
  const label = make("span", "", make("bdi", "", target), " ", make("small"));
  const button = make("button", "", avatar, label);
  button.onclick = () => move("take", { target });
  return button;
}

$("#hint").onclick = () => send("hint");
$(".seats").onclick = (event) => {
  const seat = /** @type {Element} */ (event.target).closest(".target");
  if (seat instanceof HTMLElement && !panel.hidden) move("take", { target: seat.dataset.key });
};

// Tapping in real dice, and taking a roll back.
import { $, keep, make, offer, write } from "./dom.js";
import { send } from "./line.js";
import { glyph } from "./looks.js";
import { DOUBLE_TAP_MS, holdOff, mayAct, move } from "./taps.js";
import { isMine, view } from "./view.js";
import { announce, prompt } from "./voice.js";

const undo = $("#undo");
let tapped = { step: -1, faces: "" };

export function drawKeypad() {
  const { turn, table, you } = view;
  offer(undo, view.undo && (you.host || isMine(view.undo)) && `↶ Undo ${view.undo}'s roll`);
  const home = $(turn ? "#keypad .row" : "#result");
  if (undo.parentElement !== home) home.append(undo);
  $("#keypad").hidden = !table.terms.real_dice || !(you.host || table.ring.some(isMine));
  if (!turn) return;

  if (tapped.step !== view.step) tapped = { step: view.step, faces: "" };
  const open = mayAct() && !turn.targets.length;
  const dice = turn.dice === 1 ? "die" : `${turn.dice} dice`;
  write($("#keypad legend"), open ? `Tap in ${turn.player}'s ${dice}` : turn.prompt);
  const faces = [...tapped.faces.padEnd(turn.dice, "_")].map(glyph).join("");
  write($("#keypad output"), open ? faces : "");
  $("#clear").style.visibility = tapped.faces ? "" : "hidden";
  const keys = table.keys.map((key) => key.join(""));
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
    tapped.faces += face;
    if (tapped.faces.length === turn.dice) {
      send("roll", tapped);
      tapped.faces = "";
      holdOff(button, DOUBLE_TAP_MS);
    }
    drawKeypad();
  };
  return button;
}

undo.onclick = () => move("undo");
$("#clear").onclick = () => {
  tapped.faces = "";
  $("#keypad").focus();
  drawKeypad();
};

// Tapping in real dice, and taking a roll back.
import { glyph } from "../lib/avatars.js";
import { $, keep, make, offer, write } from "../lib/dom.js";
import { DOUBLE_TAP_MS, holdOff } from "../lib/taps.js";
import { say } from "../lib/words.js";
import { mayActFor, takesPart } from "../state/selectors.js";
import { prompt } from "./announcer.js";

/** @param {State} state */
const isOpen = (state) => mayActFor(state, state.turn?.player) && state.turn?.task !== "choose";

/** @param {App} app @returns {Draw} */
export function createKeypad({ store, send, move, announce }) {
  const undo = $("#undo");
  undo.onclick = () => move({ type: "undo", step: store.state.step });
  $("#clear").onclick = () => {
    $("#keypad").focus();
    store.dispatch({ type: "tapped", faces: "" });
  };

  /** @param {string} key What the button shows, then the face that it stands for. */
  function makeKey([label, face]) {
    const button = make("button", "", glyph(label));
    const name = { ".": "page.key_dot", W: "page.wild" }[label];
    button.dataset.face = face;
    button.setAttribute("aria-label", name ? say(name) : label);
    button.onclick = () => {
      const { state } = store;
      if (!isOpen(state)) return announce(prompt(state));
      const faces = state.tapped + face;
      const complete = faces.length === state.turn?.dice;
      store.dispatch({ type: "tapped", faces: complete ? "" : faces });
      if (!complete) return;
      send({ type: "roll", step: state.step, faces });
      holdOff(button, DOUBLE_TAP_MS);
    };
    return button;
  }

  return (state) => {
    const { turn, table, tapped } = state;
    offer(undo, mayActFor(state, state.undo) && say("page.undo", { player: state.undo }));
    const home = $(turn ? "#keypad .row" : "#result");
    if (undo.parentElement !== home) home.append(undo);
    $("#keypad").hidden = !table.terms.real_dice || !takesPart(state);
    if (!turn) return;

    const open = isOpen(state);
    const legend = say("page.tap_in", { player: turn.player, count: turn.dice });
    write($("#keypad legend"), open ? legend : turn.prompt);
    write($("#keypad output"), open ? [...tapped.padEnd(turn.dice, "_")].map(glyph).join("") : "");
    $("#clear").style.visibility = tapped ? "" : "hidden";
    const keys = table.keys.map((key) => key.join(""));
    for (const button of keep($("#keypad .keys"), keys, makeKey)) {
      button.setAttribute("aria-disabled", String(!open));
    }
  };
}

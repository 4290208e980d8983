// Words for those who are not looking, and messages for those who are.
import { $, count, make, write } from "./dom.js";
import { chanceOf, chipsOf, isMine, myPayments, view } from "./view.js";

const TOAST_MS = 6000;
const toast = $("#toast");
let latest = "";
let toastTimer = 0;

/** A new node each time, so that the same words twice are still read twice. @param {string} words */
export function announce(words) {
  $("#announcer").replaceChildren(make("span", "", words));
}

/** Announce something that "repeat" should bring back. @param {string} words */
export function report(words) {
  latest = words;
  announce(words);
}

/** @param {string} message */
export function warn(message) {
  // An open dialog covers and silences everything outside it.
  (document.querySelector("dialog[open]") ?? $("main")).append(toast);
  toast.replaceChildren(make("span", "", message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write(toast, ""), TOAST_MS);
}

/** What the table is waiting for, as it concerns this device. */
export function prompt() {
  const { turn } = view;
  if (!turn) return "";
  if (isMine(turn.player)) return `${turn.prompt} Your turn.`;
  return isMine(turn.next) ? `${turn.prompt} You're next.` : turn.prompt;
}

function outcome() {
  const { result, verdict, over } = view.table;
  return [result, verdict, ...(over ? myPayments() : [])].join(" ");
}

function status() {
  const { table, turn, you } = view;
  const names = turn ? table.ring.filter((name) => isMine(name) || chipsOf(name)) : table.standings;
  const lines = [...names.filter(isMine), ...names.filter((name) => !isMine(name))].map((name) => {
    const seat = table.seats.find((each) => each.name === name);
    if (!turn) return `${name}: ${count(seat?.wins ?? 0, "win")}, ${seat?.net}.`;
    const chance = you.seats.includes(name) && chanceOf(name);
    return `${name} has ${count(chipsOf(name) ?? 0, "chip")}${chance ? `, a ${chance} chance` : ""}.`;
  });
  announce([turn ? `${prompt()} Pot ${view.pot}.` : outcome(), ...lines].join(" "));
}

const repeat = () => announce(latest || prompt());

$("#status").onclick = status;
$("#repeat").onclick = repeat;
addEventListener("keydown", (event) => {
  // Bare letters work only among the controls, where they cannot get in the way of typing.
  if (!view.table || event.ctrlKey || event.metaKey) return;
  if (!event.altKey && !$("#controls").contains(document.activeElement)) return;
  const action = { KeyS: status, KeyR: repeat }[event.code];
  if (action) event.preventDefault();
  action?.();
});

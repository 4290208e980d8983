// The host's settings. Each change is sent at once.
import { $, write } from "./dom.js";
import { send } from "./line.js";
import { readRules, ruleFields, showField } from "./rules.js";
import { view } from "./view.js";

/** @type {HTMLDialogElement} */
const dialog = $("#settings");
/** @type {HTMLFormElement} */
const terms = $("#terms");
/** @type {HTMLFormElement} */
const options = $("#options");
$("legend", terms).after(ruleFields);

/** @param {HTMLFormElement} form @param {Record<string, unknown>} values */
function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    if (form[name].type === "checkbox") form[name].checked = value;
    else form[name].value = value ?? "";
  }
}

/** On opening, and after a refusal. Doing it on every answer would undo what is being typed. */
export function fillSettings() {
  const { table } = view;
  const { rules, first_to, rounds, real_dice } = table.terms;
  const until = first_to ? "first_to" : rounds ? "rounds" : "";
  const goal = first_to ?? rounds ?? table.played + 3;
  fill(terms, { ...rules, stake: table.stake, until, goal, real_dice });
  fill(options, { ...table.options });
  readTerms();
}

export function drawSettings() {
  const { table, turn, you } = view;
  if (!you.host) dialog.close();
  /** @type {HTMLFieldSetElement} */ ($("fieldset", terms)).disabled = Boolean(turn) || table.over;
  write($("#terms-note"), turn || table.over ? "can change between rounds" : "");
  write($("#ante"), table.stake ? table.ante : "Such as $0.25. Empty is for fun.");
  terms.stake.disabled = table.begun;
}

function readTerms() {
  const { stake, until, goal, real_dice } = terms;
  showField(goal, Boolean(until.value));
  showField(options.numbering, real_dice.checked);
  write($("#goal-label"), until.value === "rounds" ? "Rounds to play" : "Wins needed");
  const length = until.value ? { [until.value]: goal.valueAsNumber } : {};
  return { rules: readRules(terms), stake: stake.value, real_dice: real_dice.checked, ...length };
}

terms.onchange = () => {
  const wanted = readTerms();
  if (terms.reportValidity()) send("setterms", wanted);
};
options.onchange = () => {
  const { pace, timer, locked, odds, numbering } = options;
  send("setoptions", {
    options: {
      pace: pace.value,
      timer: Number(timer.value),
      locked: locked.checked,
      odds: odds.checked,
      numbering: numbering.value || null,
    },
  });
};
$("#change-rules").onclick = $("#open-settings").onclick = () => {
  fillSettings();
  dialog.showModal();
};

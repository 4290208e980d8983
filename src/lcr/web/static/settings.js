// The host's settings. Each change is sent at once, and the server's answer refills the form.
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
let filledWith = "";

/** @param {HTMLFormElement} form @param {Record<string, unknown>} values */
function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form[name];
    if (control.type === "checkbox") control.checked = value;
    else if (control !== document.activeElement || control.type === "select-one")
      control.value = value ?? "";
  }
}

/** @param {boolean} [again] Refill even if nothing has changed, as after a refusal. */
export function drawSettings(again = false) {
  const { table, turn, you } = view;
  if (!you.host) dialog.close();
  /** @type {HTMLFieldSetElement} */ ($("fieldset", terms)).disabled = Boolean(turn) || table.over;
  write($("#terms-note"), turn || table.over ? "can change between rounds" : "");
  terms.stake.disabled = table.begun;

  const now = JSON.stringify([table.terms, table.options]);
  if (now === filledWith && !again) return;
  filledWith = now;
  const { rules, first_to, rounds, real_dice } = table.terms;
  const until = first_to ? "first_to" : rounds ? "rounds" : "";
  const goal = first_to ?? rounds ?? table.played + 3;
  fill(terms, { ...rules, stake: table.stake, until, goal, real_dice });
  fill(options, { ...table.options });
  showField(terms.three_wilds, rules.wild);
  showField(terms.goal, Boolean(until));
  showField(options.numbering, real_dice);
}

terms.onchange = () => {
  const { stake, until, goal, real_dice } = terms;
  if (!terms.reportValidity()) return;
  const length = until.value ? { [until.value]: goal.valueAsNumber } : {};
  send("setterms", {
    rules: readRules(terms),
    stake: stake.value,
    real_dice: real_dice.checked,
    ...length,
  });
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
$("#change-rules").onclick = $("#open-settings").onclick = () => dialog.showModal();

// The host's settings. Each change is sent at once.
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { readRules, showField } from "./rule-fields.js";

/** @returns {HTMLFormElement[]} */
const forms = () => [$("#terms"), $("#options")];
/** @returns {HTMLInputElement} */
const nameField = () => $("#table-name");

/** @param {App} app @returns {Draw} */
export function createSettings({ store, send }) {
  /** @type {HTMLDialogElement} */
  const dialog = $("#settings");
  const [terms, options] = forms();

  terms.onchange = () => {
    const wanted = readTerms();
    if (terms.reportValidity()) send(wanted);
  };
  for (const button of $("#stakes").querySelectorAll("button")) {
    button.onclick = () => {
      terms.stake.value = button.value;
      terms.dispatchEvent(new Event("change"));
    };
  }
  options.onsubmit = (event) => event.preventDefault();
  options.onchange = ({ target }) => {
    if (target === nameField()) return send({ type: "setname", name: nameField().value });
    const { pace, timer, locked, odds, numbering } = options;
    send({
      type: "setoptions",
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
    fillSettings(store.state);
    dialog.showModal();
  };

  return ({ table, you }) => {
    if (!you.host) dialog.close();
    /** @type {HTMLFieldSetElement} */ ($("fieldset", terms)).disabled = !table.may_set_terms;
    write($("#terms-note"), table.may_set_terms ? "" : say("page.between_rounds"));
    write($("#ante"), table.terms.stake ? table.ante : say("page.stake_example"));
    terms.stake.disabled = terms.cash.disabled = $("#stakes").hidden = table.begun;
    showField(terms.cash, Boolean(table.terms.stake));
  };
}

/** On opening, and after a refusal. Doing it on every answer would undo what is being typed.
 * @param {State} state */
export function fillSettings({ table }) {
  const [terms, options] = forms();
  const { rules, first_to, rounds, real_dice, cash } = table.terms;
  const until = first_to ? "first_to" : rounds ? "rounds" : "";
  const goal = first_to ?? rounds ?? table.played + 3;
  fill(terms, { ...rules, stake: table.stake, until, goal, real_dice, cash });
  nameField().value = table.name;
  fill(options, { ...table.options });
  readTerms();
}

/** @param {HTMLFormElement} form @param {Record<string, unknown>} values */
function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    if (form[name].type === "checkbox") form[name].checked = value;
    else form[name].value = value ?? "";
  }
}

/** @returns {Requests.SetTerms} */
function readTerms() {
  const [terms, options] = forms();
  const { stake, cash, until, goal, real_dice } = terms;
  showField(goal, Boolean(until.value));
  showField(options.numbering, real_dice.checked);
  write(
    $("#goal-label"),
    say(until.value === "rounds" ? "page.rounds_to_play" : "page.wins_needed"),
  );
  return {
    type: "setterms",
    rules: readRules(terms),
    stake: stake.value,
    first_to: until.value === "first_to" ? goal.valueAsNumber : null,
    rounds: until.value === "rounds" ? goal.valueAsNumber : null,
    real_dice: real_dice.checked,
    cash: cash.checked && Boolean(stake.value.trim()),
  };
}

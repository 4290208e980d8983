// Typing a name to sit down.
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** @param {App} app @returns {Draw} */
export function createJoin({ store, send }) {
  /** @type {HTMLInputElement} */
  const name = $("#name");
  let sent = "";
  $("#join").onsubmit = (event) => {
    event.preventDefault();
    sent = name.value;
    send({ type: "sit", name: sent });
  };
  $("#cancel-join").onclick = () => store.dispatch({ type: "adding_player", on: false });

  return (state, before) => {
    const { table, turn, you, addingPlayer } = state;
    const satDown = before.you && you.seats.length > before.you.seats.length;
    if (satDown && name.value === sent) name.value = "";
    const gathering = you.host && !table.begun && !turn;
    const seatless = !you.seats.length && !(you.host && turn) && !table.over;
    $("#join").hidden = !(seatless || gathering || addingPlayer);
    $("#cancel-join").hidden = seatless || gathering;
    $("#join .row").hidden = !you.may_sit;
    write($("#join label"), say(label(state)));
    const moving = say("page.had_a_seat", { number: you.number });
    write($("#device"), you.seats.length || you.host ? "" : moving);
  };
}

/** @param {State} state */
function label({ you, turn }) {
  if (!you.may_sit) return you.barred ? "page.you_are_removed" : "page.table_is_locked";
  if (you.seats.length) return "page.another_player";
  return turn ? "page.your_name_for_later" : "page.your_name";
}

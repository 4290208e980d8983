// Typing a name to sit down.
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { isJoining } from "../state/selectors.js";
import { explain } from "./reasons.js";

/** @param {App} app @returns {Draw} */
export function createJoin({ store, ask, warn }) {
  /** @type {HTMLInputElement} */
  const name = $("#name");

  // The box is emptied at once, since the next name may be typed before the answer comes.
  $("#sit").onsubmit = async (event) => {
    event.preventDefault();
    const [typed, { host }] = [name.value, store.state.you];
    name.value = "";
    explain(name, "");
    const reason = await ask(
      host ? { type: "sitall", names: typed } : { type: "sit", name: typed },
    );
    if (!reason) return;
    name.value ||= typed;
    if (name.offsetParent)
      explain(name, name.value === typed ? reason : say("page.not_seated", { typed, reason }));
    else warn(reason);
  };
  // A box of one line would run a pasted list together.
  name.onpaste = (event) => {
    const lines =
      event.clipboardData
        ?.getData("text")
        .trim()
        .split(/[\r\n]+/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    name.setRangeText(lines.join(", "), name.selectionStart ?? 0, name.selectionEnd ?? 0, "end");
  };
  $("#cancel-join").onclick = () => store.dispatch({ type: "adding_player", on: false });

  return (state) => {
    const { table, you, addingPlayer } = state;
    $("#join").hidden = !(isJoining(state) || addingPlayer || you.claim);
    $("#cancel-join").hidden = isJoining(state) || Boolean(you.claim);
    $("#sit").hidden = table.over || Boolean(you.claim);
    $("#sit .row").hidden = !you.may_sit;
    write($("#sit label"), say(label(state)));
  };
}

/** @param {State} state */
function label({ you, turn }) {
  if (!you.may_sit) return you.barred ? "page.you_are_removed" : "page.table_is_locked";
  if (you.seats.length) return you.host ? "page.more_players" : "page.another_player";
  return turn ? "page.your_name_for_later" : "page.your_name";
}

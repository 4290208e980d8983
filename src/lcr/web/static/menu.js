// The menu, and the history behind it.
import { sendIfSure } from "./confirm.js";
import { $, fetchJson, make } from "./dom.js";
import { code, send } from "./line.js";
import { drawLobby } from "./lobby.js";
import { view } from "./view.js";
import { warn } from "./voice.js";

/** @type {HTMLDialogElement} */
const menu = $("#menu");
/** @type {HTMLDialogElement} */
const history = $("#history");

$("#tv-link").setAttribute("href", `/${code}/tv`);
for (const link of history.querySelectorAll("a")) link.href = `/${code}/${link.dataset.file}`;

$("#open-menu").onclick = () => {
  const { table, turn, you } = view;
  if (!table) return;
  $("#void").hidden = !turn;
  $("#end").hidden = table.over || !table.begun;
  $("#take-back").hidden = !you.owner || you.host;
  $("#delete").hidden = !you.owner;
  menu.showModal();
};
// Closing gives the focus back, so it must come before whatever a choice opens or focuses.
menu.addEventListener(
  "click",
  ({ target }) => target instanceof HTMLButtonElement && menu.close(),
  true,
);

$("#add-player").onclick = () => {
  view.addingPlayer = true;
  drawLobby();
  $("#name").focus();
};
$("#take-back").onclick = () => send("takeover");
$("#void").onclick = () => {
  const detail = "It will cost nobody anything, and can be dealt again.";
  sendIfSure({ question: "Void this round?", detail, yes: "Void it" }, "void", {
    dealt: view.table.dealt,
  });
};
$("#end").onclick = () => {
  const detail =
    "An unfinished round or a carried pot costs nobody anything. Then you see who pays whom.";
  sendIfSure({ question: "End the evening?", detail, yes: "End it" }, "end", {
    dealt: view.table.dealt,
  });
};
$("#delete").onclick = () => {
  const owed = view.table.settled ? [] : ["", "Not yet paid:", ...view.table.payments];
  const detail = ["Its ledger and history will be gone for good.", ...owed].join("\n");
  sendIfSure({ question: "Delete this table?", detail, yes: "Delete" }, "delete");
};

/** Add a page of history, the latest first. @param {string} query */
async function addHistory(query) {
  try {
    /** @type {{lines: {at: number, said: string}[], before: number}} */
    const { lines, before } = await fetchJson(`/${code}/history${query}`);
    for (const { at, said } of lines) {
      const time = new Date(1000 * at).toLocaleTimeString([], { timeStyle: "short" });
      $("ol", history).append(make("li", "", make("small", "", time), " ", said));
    }
    $("#earlier").hidden = !before;
    $("#earlier").onclick = () => addHistory(`?before=${before}`);
  } catch (error) {
    warn(/** @type {Error} */ (error).message);
  }
}

$("#open-history").onclick = () => {
  $("ol", history).replaceChildren();
  history.showModal();
  addHistory("");
};

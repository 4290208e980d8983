// What has happened at the table, and the downloads.
import { $, make } from "../lib/dom.js";
import { createPager } from "./pager.js";

/** @param {App} app */
export function createHistory(app) {
  /** @type {HTMLDialogElement} */
  const dialog = $("#history");
  for (const link of dialog.querySelectorAll("a"))
    link.href = `/${app.store.state.code}/${link.dataset.file}`;
  $("#open-history").onclick = createPager(app, dialog, "history", makeLines);
}

/** @param {Replies.History} page */
const makeLines = ({ lines }) =>
  lines.map(({ at, said }) => {
    const time = new Date(1000 * at).toLocaleTimeString([], { timeStyle: "short" });
    return make("li", "", make("small", "", time), " ", said);
  });

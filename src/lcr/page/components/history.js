// What has happened at the table, and the downloads.
import { $, make } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";

/** @param {App} app */
export function createHistory({ store, warn }) {
  const { code } = store.state;
  /** @type {HTMLDialogElement} */
  const dialog = $("#history");
  for (const link of dialog.querySelectorAll("a")) link.href = `/${code}/${link.dataset.file}`;

  /** The latest come first. @param {string} query */
  async function addLines(query) {
    try {
      /** @type {Replies.History} */
      const { lines, before } = await fetchJson(`/${code}/history${query}`);
      for (const { at, said } of lines) {
        const time = new Date(1000 * at).toLocaleTimeString([], { timeStyle: "short" });
        $("ol", dialog).append(make("li", "", make("small", "", time), " ", said));
      }
      $("#earlier").hidden = !before;
      $("#earlier").onclick = () => addLines(`?before=${before}`);
    } catch (error) {
      warn(/** @type {Error} */ (error).message);
    }
  }

  $("#open-history").onclick = () => {
    $("ol", dialog).replaceChildren();
    dialog.showModal();
    addLines("");
  };
}

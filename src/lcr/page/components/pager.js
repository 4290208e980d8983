// A list in a dialog that is fetched a page at a time, the latest first.
import { openDialog } from "../lib/dialogs.js";
import { $, fill } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";

/** Returns a function that opens the dialog afresh.
 * @template {{before: number}} Page
 * @param {App} app @param {HTMLDialogElement} dialog @param {string} path
 * @param {(page: Page) => HTMLElement[]} draw Gives the page's lines. */
export function createPager({ store, warn }, dialog, path, draw) {
  const [list, earlier] = [$("ol", dialog), $(".earlier", dialog)];
  let asked = 0;

  /** Only the latest answer counts, so no page is ever added twice. @param {string} query */
  async function add(query) {
    const mine = ++asked;
    try {
      /** @type {Page} */
      const page = await fetchJson(`/${store.state.code}/${path}${query}`);
      if (mine !== asked) return;
      list.append(...draw(page));
      earlier.hidden = !page.before;
      earlier.onclick = () => add(`?before=${page.before}`);
    } catch (error) {
      warn(/** @type {Error} */ (error).message);
    }
  }

  return () => {
    fill(list);
    earlier.hidden = true;
    openDialog(dialog);
    add("");
  };
}

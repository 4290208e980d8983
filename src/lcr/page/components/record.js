// The table's all-time record: each player's totals, and its evenings.
import { $, make } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { day, say } from "../lib/words.js";

/** @param {App} app */
export function createRecord({ store, warn }) {
  /** @type {HTMLDialogElement} */
  const dialog = $("#record");
  const earlier = $("#earlier-evenings");

  /** The latest come first. @param {string} query */
  async function addEvenings(query) {
    earlier.hidden = true;
    try {
      /** @type {Replies.AllTime} */
      const { players, evenings, before } = await fetchJson(`/${store.state.code}/record${query}`);
      if (!query) $("ol", dialog).replaceChildren();
      $("#no-record").hidden = players.length > 0;
      $("table", dialog).hidden = !players.length;
      $("tbody", dialog).replaceChildren(...players.map(makeCareer));
      $("ol", dialog).append(...evenings.map(makeEvening));
      earlier.hidden = !before;
      earlier.onclick = () => addEvenings(`?before=${before}`);
    } catch (error) {
      earlier.hidden = !query;
      warn(/** @type {Error} */ (error).message);
    }
  }

  $("#open-record").onclick = () => {
    dialog.showModal();
    addEvenings("");
  };
}

/** @param {Replies.Career} career */
const makeCareer = ({ name, rounds, wins, net }) =>
  make(
    "tr",
    "",
    ...[name, rounds, wins, net].map((cell) => make("td", "", make("bdi", "", String(cell)))),
  );

/** @param {Replies.PastEvening} evening */
function makeEvening({ began, rounds, over, champion }) {
  const ended = champion ? "page.evening_won" : "page.evening_drawn";
  const how = say(over ? ended : "page.evening_under_way", { player: champion, count: rounds });
  return make("li", "", make("span", "", how), make("small", "", began ? day(began) : ""));
}

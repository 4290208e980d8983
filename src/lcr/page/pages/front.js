// The front page: open a table, or find one.
import { createHowToPlay } from "../components/how-to-play.js";
import { explain } from "../components/reasons.js";
import { keepsToken, noteTable, recentTables, spoken, token } from "../lib/device.js";
import { $, make, write } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { listenForInput } from "../lib/input.js";
import { day, say } from "../lib/words.js";

const NAMED = 4;

let opening = false;

/** @param {string} hash What the table's page should do on arrival. */
async function openTable(hash) {
  if (opening) return;
  if (!keepsToken()) return explain($("#solo"), say("page.no_storage"));
  opening = true;
  try {
    const body = JSON.stringify(/** @satisfies {Requests.Open} */ ({ token: token() }));
    /** @type {Replies.Opened} */
    const { code } = await fetchJson("/tables", { method: "POST", body });
    location.href = `/${code}${hash}`;
  } catch (error) {
    opening = false;
    explain($("#solo"), /** @type {Error} */ (error).message);
  }
}

$("#open").onclick = () => openTable("");
$("#solo").onclick = () => openTable("#bots");
// The Back button can bring this page back as it was left.
addEventListener("pageshow", () => {
  opening = false;
});

/** @param {import("../lib/device.js").Visit} visit */
function makeVisit({ code, at, name, players = [] }) {
  const title = name || spoken(code);
  const named = players.slice(0, NAMED).join(", ");
  const more = players.length - NAMED;
  const who = more > 0 ? say("page.and_more", { players: named, count: more }) : named;
  const about = [day(at / 1000), who].filter(Boolean).join(" · ");
  const link = make("a", "", make("b", "", title), " ", make("small", "", about));
  link.setAttribute("href", `/${code}`);
  // The row stays until the next visit, so a slip is one tap from mended and nothing moves.
  const forget = make("button", "round");
  const row = make("li", "", link, forget);
  /** @param {boolean} forgotten */
  const draw = (forgotten) => {
    row.classList.toggle("forgotten", forgotten);
    write(forget, forgotten ? "↶" : "✕");
    forget.setAttribute(
      "aria-label",
      say(forgotten ? "page.keep_table" : "page.forget_table", { name: title }),
    );
    forget.onclick = () => {
      noteTable(code, forgotten ? { at, name, players } : null);
      draw(!forgotten);
    };
  };
  draw(false);
  return row;
}

$("#recent ul").append(...recentTables().map(makeVisit));
$("#recent").hidden = !recentTables().length;
createHowToPlay();
listenForInput();

// The front page: open a table, or find one.
import { createHowToPlay } from "../components/how-to-play.js";
import { recentTables, spoken, token } from "../lib/device.js";
import { $, make, write } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { say } from "../lib/words.js";

/** @param {string} hash What the table's page should do on arrival. */
async function openTable(hash) {
  try {
    const body = JSON.stringify(/** @satisfies {Requests.Open} */ ({ token: token() }));
    /** @type {Replies.Opened} */
    const { code } = await fetchJson("/tables", { method: "POST", body });
    location.href = `/${code}${hash}`;
  } catch (error) {
    write($("#problem"), /** @type {Error} */ (error).message);
  }
}

$("#open").onclick = () => openTable("");
$("#solo").onclick = () => openTable("#bots");
$("#enter").onsubmit = (event) => {
  event.preventDefault();
  const typed = /** @type {HTMLInputElement} */ ($("#code")).value;
  const code = typed.replace(/\D/g, "");
  if (/^[1-9]\d{8}$/.test(code)) location.href = `/${code}`;
  else write($("#problem"), say("page.bad_code"));
};

for (const { code, at } of recentTables().slice(0, 20)) {
  const link = make("a", "", `${spoken(code)} · ${new Date(at).toLocaleDateString()}`);
  link.setAttribute("href", `/${code}`);
  $("#recent ul").append(make("li", "", link));
  $("#recent").hidden = false;
}

createHowToPlay();

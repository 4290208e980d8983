// The odds page: choose a table, and see each seat's chance.
import { createRing } from "../components/ring.js";
import { readRules } from "../components/rule-fields.js";
import { $, make } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { say } from "../lib/words.js";

/** @type {HTMLFormElement} */
const form = $("#question");
const drawRing = createRing();
let asking = false;

const question = () =>
  String(
    new URLSearchParams(
      Object.entries({ players: form.players.value, ...readRules(form) }).map(([name, value]) => [
        name,
        String(value),
      ]),
    ),
  );

/** @param {string[]} lines */
const answer = (lines) => $("#answer").replaceChildren(...lines.map((line) => make("p", "", line)));

/** One question at a time: whatever changes meanwhile is asked next. */
async function ask() {
  if (asking || !form.reportValidity()) return;
  const asked = question();
  asking = true;
  const slow = setTimeout(() => answer([say("page.working_it_out")]), 700);
  try {
    draw(await fetchJson(`/odds.json?${asked}`));
  } catch (error) {
    draw({ win: [], shown: [], lines: [/** @type {Error} */ (error).message] });
  }
  clearTimeout(slow);
  asking = false;
  if (question() !== asked) ask();
}

/** @param {Omit<Replies.Report, "type">} report */
function draw({ win, shown, lines }) {
  answer(lines);
  drawRing(
    shown.map((label, seat) => ({
      name: String(seat),
      label,
      look: seat,
      symbol: String(seat + 1),
      up: !seat,
    })),
    0,
  );
  const bars = shown.map((chance, seat) => {
    const bar = make(
      "li",
      "",
      make("span", "", say("page.seat", { seat: seat + 1 })),
      make("b", "", chance),
    );
    bar.style.setProperty("--share", `${(100 * win[seat]) / Math.max(...win)}%`);
    return bar;
  });
  $("#bars").replaceChildren(...bars);
}

form.onchange = ask;
ask();

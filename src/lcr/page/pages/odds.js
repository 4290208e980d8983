// The odds page: choose a table, and see each seat's chance.

import { checkNumber, explain } from "../components/reasons.js";
import { createRing } from "../components/ring.js";
import { $, fill, make, showField } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { listenForInput } from "../lib/input.js";
import { say } from "../lib/words.js";

/** @type {HTMLFormElement} */
const form = $("#question");
const drawRing = createRing();
let asking = false;

function question() {
  const { players, chips, wild, three_wilds, dot_to_win } = form;
  return String(
    new URLSearchParams({
      players: String(players.valueAsNumber),
      chips: String(chips.valueAsNumber),
      wild: wild.checked,
      three_wilds: wild.checked ? three_wilds.value : "steal",
      dot_to_win: dot_to_win.checked,
    }),
  );
}

/** Take the last answer away, since it is not for the table in the form. @param {...string} lines */
const drawOnly = (...lines) => draw({ win: [], shown: [], lines });

/** One question at a time: whatever changes meanwhile is asked next. */
async function ask() {
  showField(form.three_wilds, form.wild.checked);
  const wrong = [form.players, form.chips].filter(checkNumber);
  for (const field of [form.players, form.chips]) explain(field, checkNumber(field));
  if (wrong.length) return drawOnly();
  if (asking) return;
  const asked = question();
  asking = true;
  const slow = setTimeout(() => drawOnly(say("page.working_it_out")), 700);
  const report = await fetchJson(`/odds.json?${asked}`).catch((error) => error);
  clearTimeout(slow);
  asking = false;
  if (question() !== asked) ask();
  else if (report instanceof Error) drawOnly(report.message);
  else draw(report);
}

/** @param {Omit<Replies.Report, "type">} report */
function draw({ win, shown, lines }) {
  fill($("#answer"), ...lines.map((line) => make("p", "", line)));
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
  fill($("#bars"), ...bars);
}

listenForInput();
form.onchange = ask;
form.onsubmit = (event) => event.preventDefault();
ask();

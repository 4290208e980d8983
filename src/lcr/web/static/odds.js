// The odds page: choose a table, and see each seat's chance.
import { $, fetchJson, make } from "./dom.js";
import { drawRing } from "./ring.js";
import { readRules, ruleFields } from "./rules.js";

/** @type {HTMLFormElement} */
const form = $("#question");
form.append(ruleFields);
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
const say = (lines) => $("#answer").replaceChildren(...lines.map((line) => make("p", "", line)));

/** One question at a time: whatever changes meanwhile is asked next. */
async function ask() {
  if (asking || !form.reportValidity()) return;
  const asked = question();
  asking = true;
  const slow = setTimeout(
    () => say(["Working it out. The first answer can take a few seconds."]),
    700,
  );
  try {
    draw(await fetchJson(`/odds.json?${asked}`));
  } catch (error) {
    draw({ win: [], shown: [], lines: [/** @type {Error} */ (error).message] });
  }
  clearTimeout(slow);
  asking = false;
  if (question() !== asked) ask();
}

/** @param {{win: number[], shown: string[], lines: string[]}} report */
function draw({ win, shown, lines }) {
  say(lines);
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
    const bar = make("li", "", make("span", "", `Seat ${seat + 1}`), make("b", "", chance));
    bar.style.setProperty("--share", `${(100 * win[seat]) / Math.max(...win)}%`);
    return bar;
  });
  $("#bars").replaceChildren(...bars);
}

form.onchange = ask;
ask();

// After a round or an evening: how it ended, and who pays whom.
import { drawStory } from "./chart.js";
import { sendIfSure } from "./confirm.js";
import { $, keep, make, offer, write } from "./dom.js";
import { isTv } from "./line.js";
import { myPayments, seatOf, view } from "./view.js";

const payments = $("#payments");
// A TV cannot scroll, and has an empty felt between rounds.
if (isTv) $(".middle").append($("#story"), payments);

export function drawResult() {
  const { table, turn, you } = view;
  const heading = [table.result, table.verdict].filter(Boolean).join(" ");
  $("#result").hidden = Boolean(turn) || !heading;
  write($("#result h2"), heading);
  write($("#last-roll"), table.last_roll);
  offer($("#balance"), !table.over && you.left.map((name) => seatOf(name)?.balance).join(" "));

  const mine = myPayments();
  $("#settlement").hidden = payments.hidden = !table.over;
  const lines = [...new Set([...mine, ...table.payments])];
  for (const [n, line] of keep(payments, lines, (payment) => make("li", "", payment)).entries()) {
    line.classList.toggle("mine", n < mine.length && mine.length < lines.length);
  }
  const columns = Math.ceil(Math.sqrt(lines.length / 7));
  payments.style.setProperty("--columns", String(columns));
  payments.style.setProperty("--rows", String(Math.ceil(lines.length / columns)));
  $("#all-paid").hidden = table.settled;

  const current = table.options.odds && view.story?.step === view.step;
  drawStory(current && !(isTv && table.over) ? view.story : null);
}

$("#all-paid").onclick = () => {
  const { payments, books } = view.table;
  const words = { question: "Has everyone paid?", detail: payments.join("\n"), yes: "All paid" };
  sendIfSure(words, "settle", { books });
};
$("#rematch").onclick = () => {
  const { payments, books, settled } = view.table;
  const paid = settled ? [] : ["", "These will be recorded as paid:", ...payments];
  const detail = ["The same seats play again from zero.", ...paid].join("\n");
  sendIfSure({ question: "Start a rematch?", detail, yes: "Rematch" }, "rematch", { books });
};

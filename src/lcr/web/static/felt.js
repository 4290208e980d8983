// What lies on the table: the seats, the pot, the dice and the banner.
import { $, keep, make, write } from "./dom.js";
import { makeFace, symbolOf } from "./looks.js";
import { drawRing } from "./ring.js";
import { chanceOf, chipsOf, isMine, lookOf, seatOf, view } from "./view.js";

const MAX_PILE = 90;

/** @param {string} name @returns {import("./ring.js").Sitter} */
export function sitter(name) {
  const { turn, table } = view;
  // Between rounds, each seat shows how its evening is going.
  const standing = turn || !table.played ? undefined : seatOf(name);
  return {
    ...lookOf(name),
    name,
    chips: chipsOf(name),
    chance: chanceOf(name),
    wins: standing?.wins,
    net: standing?.net,
    up: name === (turn ? turn.player : table.over ? table.champion : table.winner),
    mine: isMine(name) && view.you.seats.length < table.ring.length,
    target: turn?.targets.includes(name),
  };
}

export function drawFelt() {
  const { table, turn } = view;
  drawRing(table.ring.map(sitter), Math.max(0, table.ring.findIndex(isMine)));

  const pot = (turn ? view.pot : 0) + table.carried;
  $("#pot").hidden = !turn && !pot;
  const carried = table.carried ? ` + ${table.carried} carried` : "";
  write($("#pot b"), turn ? `Pot ${view.pot}${carried}` : `${pot} carried`);
  keep($("#pot .pile"), [...Array(Math.min(pot, MAX_PILE)).keys()].map(String), pileChip);

  const victor = table.over ? table.champion : table.winner;
  if (turn) {
    // The dice on the felt are the last player's, so the name needs a word before it.
    const task = turn.targets.length ? "Choosing" : turn.next ? "Next" : "Dots to win";
    write($("#banner"), `${task}: ${symbolOf(lookOf(turn.player))} ${turn.player}`);
  } else if (victor) {
    write($("#banner"), `${victor} ${table.over ? "is the champion" : "wins"}!`);
    $("#dice").replaceChildren(table.over ? "🏆" : "👑", symbolOf(lookOf(victor)));
  } else {
    write($("#banner"), table.over ? "No champion" : table.result && "Nobody wins");
    if (table.over) $("#dice").replaceChildren("🤝");
    else if (!table.result) drawDice("LCR");
  }
}

/** Chips spiral out from the middle of the pot, then heap up. @param {string} key */
function pileChip(key) {
  const [chip, n] = [make("i", "chip"), Number(key)];
  const far = 7.4 * Math.sqrt(n % 30) * (1 - Math.floor(n / 30) / 4);
  chip.style.left = `${50 + far * Math.cos(n * 2.4)}%`;
  chip.style.top = `${48 + 0.8 * far * Math.sin(n * 2.4) - 12 * Math.floor(n / 30)}%`;
  return chip;
}

/** @param {string} faces */
export function drawDice(faces) {
  const dice = [...faces].map((face) => {
    const cube = make("div", "cube", ...[face, ..."LCR.."].map(makeFace));
    return make("div", "die", cube, make("small"));
  });
  $("#dice").replaceChildren(...dice);
  return dice;
}

/** Under each die, where it sends its chip. @param {HTMLElement[]} dice @param {Rolled} roll */
export function labelDice(dice, roll) {
  /** @type {Record<string, string>} */
  const labels = {
    L: `${symbolOf(lookOf(roll.left))}←`,
    C: "🍯",
    R: `→${symbolOf(lookOf(roll.right))}`,
    W: "👆",
  };
  dice.forEach((die, n) => {
    write($("small", die), labels[roll.faces[n]] ?? "");
  });
}

// The list of players with their standings, and what can be done with each seat.
import { sendIfSure } from "./confirm.js";
import { $, choose, count, keep, offer, write } from "./dom.js";
import { isTv, send } from "./line.js";
import { dress } from "./looks.js";
import { chanceOf, chipsOf, isMine, seated, seatOf, view } from "./view.js";

const TV_ROWS = 10;
/** @type {HTMLDialogElement} */
const sheet = $("#player");
/** @type {HTMLTemplateElement} */
const template = $("#player-row");

export function drawPlayers() {
  const { table, turn, you } = view;
  const ranked = table.played > 0 && (isTv || !turn);
  // Someone who has gone stays on the list for as long as there is money to settle.
  const open = table.seats.filter((seat) => !seat.gone || seat.due || seat.at_stake);
  const names = ranked ? table.standings : open.map((seat) => seat.name);
  $("#players").hidden = !names.length && !you.host;
  write($("#players h2"), ranked ? "Standings" : `${count(seated().length, "player")}, clockwise`);
  $("#add-bot").hidden = Boolean(table.stake || turn) || table.over;
  $("#players").hidden ||= isTv && !ranked;
  for (const row of keep($("#players ol"), isTv ? names.slice(0, TV_ROWS) : names, makeRow)) {
    const seat = seatOf(row.dataset.key ?? "");
    if (!seat) continue;
    dress($(".avatar", row), seat);
    write($(".who small", row), notes(seat).filter(Boolean).join(" · "));
    write($(".score b", row), table.played ? seat.net : "");
    write($(".score small", row), table.played ? count(seat.wins, "win") : "");
    $(".up", row).hidden = !you.host || ranked || Boolean(turn) || seat.gone;
    $(".more", row).hidden = !you.host && !isMine(seat.name);
  }
}

/** @param {Seat} seat */
function notes({ name, bot, auto, gone, due, balance, at_stake }) {
  const { table, you } = view;
  const chips = chipsOf(name);
  const connected = you.devices.some((device) => device.seats.includes(name));
  return [
    chips !== undefined && !isTv && count(chips, "chip"),
    !isTv && chanceOf(name),
    name === table.host && "host",
    isMine(name) && "on this device",
    gone && (due ? `left · ${balance}` : "left"),
    at_stake && `${at_stake} still in the pot`,
    !gone && auto && "plays itself",
    !gone && !table.ring.includes(name) && "sits in for a later round",
    you.host && !gone && !bot && !connected && "not connected",
  ];
}

/** @param {string} name */
function makeRow(name) {
  const row = /** @type {HTMLElement} */ ($("li", template.content).cloneNode(true));
  write($("bdi", row), name);
  $(".up", row).setAttribute("aria-label", `Move ${name} one seat earlier`);
  $(".more", row).setAttribute("aria-label", `Options for ${name}`);
  $(".more", row).onclick = () => openSheet(name);
  $(".up", row).onclick = () => {
    const order = seated();
    const from = order.indexOf(name);
    order.splice(from, 1);
    order.splice(from ? from - 1 : order.length, 0, name);
    send("reseat", { order });
  };
  return row;
}

/** @param {string} name */
function openSheet(name) {
  const { you } = view;
  const seat = seatOf(name);
  if (!seat) return;
  const person = !seat.bot && !seat.gone;
  const guest = you.host && person && !isMine(name);
  write($("h2", sheet), name);

  offer(
    $("#autoplay"),
    person && (seat.auto ? "Stop playing by itself" : "Let this seat play itself"),
  );
  $("#autoplay").onclick = () => send("autoplay", { name, on: !seat.auto });

  /** @type {HTMLSelectElement} */
  const after = $("#place select");
  const others = seated().filter((other) => other !== name);
  $("#place").hidden = !you.host || seat.gone || others.length < 2 || view.table.over;
  choose(
    after,
    others.map((other) => [other, other]),
  );
  after.value = seated().at(seated().indexOf(name) - 1) ?? "";
  $("#place button").onclick = () => {
    others.splice(others.indexOf(after.value) + 1, 0, name);
    send("reseat", { order: others });
  };

  /** @type {HTMLSelectElement} */
  const device = $("#move select");
  const devices = you.devices.filter((each) => !each.seats.includes(name));
  devices.sort((one, other) => one.seats.length - other.seats.length);
  device.replaceChildren(); // a phone that has just come, with no seat, is the likeliest
  $("#move").hidden = !person || !devices.length;
  choose(
    device,
    devices.map((each) => [each.id, describe(each)]),
  );
  $("#move button").onclick = () => {
    const detail = `${name} will play on ${device.selectedOptions[0].text}.`;
    sendIfSure({ question: "Move this seat?", detail, yes: "Move" }, "hand", {
      name,
      device: device.value,
    });
  };

  $("#appoint").hidden = $("#remove").hidden = !guest;
  $("#appoint").onclick = () => {
    const detail = "They will run the table. Its first host can always take it back.";
    sendIfSure({ question: `Make ${name} the host?`, detail, yes: "Make host" }, "appoint", {
      name,
    });
  };
  $("#remove").onclick = () => {
    const detail = "Every seat on their device leaves the table. The device can still watch.";
    sendIfSure({ question: `Remove ${name}?`, detail, yes: "Remove" }, "remove", { name });
  };
  $("#settle").hidden = !you.host || !seat.due;
  $("#settle").onclick = () => send("quote", { name });
  $("#leave").hidden = seat.gone;
  $("#leave").onclick = () => {
    const detail = `${seat.balance} In a round, the seat plays itself to the end, and that counts.`;
    sendIfSure({ question: `Is ${name} leaving?`, detail, yes: "Leave" }, "leave", { name });
  };
  sheet.showModal();
}

/** @param {Device} device */
function describe({ number, seats }) {
  if (number === view.you.number) return "this device";
  return seats.length ? `${seats[0]}'s device` : `device ${number}`;
}

/** @param {Quote} quote */
export function offerToSettle({ name, payments, books }) {
  const detail = payments.join("\n");
  sendIfSure({ question: `Settle up with ${name}`, detail, yes: "It's paid" }, "settle", {
    name,
    books,
  });
}

$("#add-bot").onclick = () => send("addbot");

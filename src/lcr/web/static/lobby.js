// Before and between rounds: joining, inviting and dealing.
import { spoken } from "./device.js";
import { $, choose, offer, write } from "./dom.js";
import { code, send } from "./line.js";
import { holdOff } from "./taps.js";
import { view } from "./view.js";
import { announce, warn } from "./voice.js";

const SETTLE_MS = 1200;
/** @type {HTMLInputElement} */
const name = $("#name");
/** @type {HTMLSelectElement} */
const first = $("#first");

export function drawLobby() {
  const { table, turn, you } = view;
  drawJoin();
  drawInvite();
  offer($("#take-over"), you.may_take_over && !you.owner && "The host is away. Take over");

  // "Next round" appears about where Roll was.
  if ($("#next").hidden && !turn && table.played) holdOff($("#deal"), SETTLE_MS);
  $("#next").hidden = Boolean(turn) || table.over;
  if ($("#next").hidden) return;
  write($("#summary"), table.summary);
  const forecast = table.options.odds && !table.cannot_deal ? view.forecast : "";
  write($("#forecast"), `${table.stake && table.ante} ${forecast}`.trim());
  const usual = table.starter ? `${table.starter}, in turn` : "Draw lots";
  choose(first, [
    ["", usual],
    ...table.ring.map((each) => /** @type {[string, string]} */ ([each, each])),
  ]);
  write($("#deal"), table.played ? "Next round" : "Start");
  $("#deal").setAttribute("aria-disabled", String(Boolean(table.cannot_deal)));
  const waiting = you.host ? "" : `Waiting for ${table.host ?? "the host"} to start the round.`;
  write($("#waiting"), table.cannot_deal ?? waiting);
}

function drawJoin() {
  const { table, turn, you } = view;
  const gathering = you.host && !table.begun && !turn;
  const seatless = !you.seats.length && !(you.host && turn) && !table.over;
  const shut = you.barred || (table.options.locked && !you.host);
  $("#join").hidden = !(seatless || gathering || view.addingPlayer);
  $("#cancel-join").hidden = seatless || gathering;
  $("#join .row").hidden = shut;
  let label = turn ? "Your name, to join the next round" : "Your name";
  if (you.seats.length) label = "Another player on this device";
  if (shut)
    label = you.barred
      ? "The host has removed you. You can watch."
      : "The table is locked. You can watch.";
  write($("#join label"), label);
  const moving = `Had a seat already? The host can move it here, to device ${you.number}.`;
  write($("#device"), you.seats.length || you.host ? "" : moving);
}

function drawInvite() {
  /** @type {HTMLImageElement} */
  const qr = $("#invite img");
  $("#invite").hidden = view.table.over;
  qr.hidden = !view.invite;
  if (view.invite && !qr.src) qr.src = `/${code}/qr.svg`;
  write($("#invite h2"), view.invite ? "Scan to join" : "Only this computer");
  const how = view.invite
    ? `or go to ${new URL(view.invite).host} and type`
    : "The server is on no network. Table";
  write($("#invite .quiet"), how);
  write($("#code"), spoken(code));
}

/** What has changed for this device. @param {You} before @param {You} after */
export function noteRole(before, after) {
  if (after.host && !before.host) announce("You are now the host.");
  else if (after.may_take_over && !before.may_take_over && !after.owner) {
    announce("The host is away. You can take over.");
  }
  if (after.seats.length <= before.seats.length) return;
  if (name.value === name.dataset.sent) name.value = "";
  view.addingPlayer = false;
}

$("#join").onsubmit = (event) => {
  event.preventDefault();
  name.dataset.sent = name.value;
  send("sit", { name: name.value });
};
$("#deal").onclick = () => {
  if (view.table.cannot_deal) return warn(view.table.cannot_deal);
  send("deal", { step: view.step, first: first.value || null });
  first.value = "";
};
$("#take-over").onclick = () => send("takeover");
$("#cancel-join").onclick = () => {
  view.addingPlayer = false;
  drawJoin();
};

// Before and between rounds: inviting and dealing.
import { spoken } from "../lib/device.js";
import { $, choose, offer, write } from "../lib/dom.js";
import { holdOff } from "../lib/taps.js";
import { say, sentences } from "../lib/words.js";

const SETTLE_MS = 1200;

/** @param {App} app @returns {Draw} */
export function createLobby({ store, send, warn }) {
  /** @type {HTMLSelectElement} */
  const first = $("#first");
  $("#take-over").onclick = () => send({ type: "takeover" });
  $("#deal").onclick = () => {
    const { table, step } = store.state;
    if (table.cannot_deal) return warn(table.cannot_deal);
    send({ type: "deal", step, first: first.value || null });
    first.value = "";
  };

  return (state) => {
    const { table, turn, you, forecast } = state;
    drawInvite(state);
    offer($("#take-over"), you.may_take_over && !you.owner && say("page.take_over"));

    // "Next round" appears about where Roll was.
    if ($("#next").hidden && !turn && table.played) holdOff($("#deal"), SETTLE_MS);
    $("#next").hidden = Boolean(turn) || table.over;
    if ($("#next").hidden) return;
    $("#open-tab").hidden = !table.has_tab;
    write($("#summary"), table.summary);
    const lines = forecast && table.options.odds && !table.cannot_deal ? forecast.lines : [];
    write($("#forecast"), sentences(Boolean(table.terms.stake) && table.ante, ...lines));
    const { starter } = table;
    choose(first, [
      ["", starter ? say("page.starter_in_turn", { player: starter }) : say("page.draw_lots")],
      ...table.ring.map((each) => /** @type {[string, string]} */ ([each, each])),
    ]);
    write($("#deal"), say(table.played ? "page.next_round" : "page.start"));
    $("#deal").setAttribute("aria-disabled", String(Boolean(table.cannot_deal)));
    const host = table.host;
    const waiting = host
      ? say("page.waiting_for_named_host", { host })
      : say("page.waiting_for_host");
    write($("#waiting"), table.cannot_deal ?? (you.host ? "" : waiting));
  };
}

/** @param {State} state */
function drawInvite({ table, invite, code }) {
  /** @type {HTMLImageElement} */
  const qr = $("#invite img");
  $("#invite").hidden = table.over;
  qr.hidden = !invite;
  if (invite && !qr.src) qr.src = `/${code}/qr.svg`;
  write($("#invite h2"), say(invite ? "page.scan_to_join" : "page.only_this_computer"));
  const how = invite
    ? say("page.or_type", { address: new URL(invite).host })
    : say("page.no_network");
  write($("#invite .quiet"), how);
  write($("#code"), spoken(code));
}

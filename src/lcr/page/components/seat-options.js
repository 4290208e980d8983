// What can be done with one player's seat.
import { dress, freeLooks } from "../lib/avatars.js";
import { closeDialog, openDialog } from "../lib/dialogs.js";
import { $, choose, fill, make, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { isMine, seated, seatOf } from "../state/selectors.js";
import { confirmPayments } from "./books.js";
import { explain } from "./reasons.js";

/** @param {App} app @param {string} name */
export function openSeatOptions(app, name) {
  const { store, send, sendIfSure } = app;
  const seat = seatOf(store.state, name);
  if (!seat) return;
  const [{ you }, player] = [store.state, name];
  const person = !seat.bot && !seat.gone;
  /** @type {HTMLDialogElement} */
  const dialog = $("#player");
  write($("h2", dialog), name);
  offerName(app, seat);
  offerAnimals(app, seat);
  offerPlace(app, seat);
  offerPurses(app, seat);

  offer($("#autoplay"), person && say(seat.auto ? "page.autoplay_off" : "page.autoplay_on"));
  $("#autoplay").onclick = () => send({ type: "autoplay", name, on: !seat.auto });
  $("#remove").hidden = !you.host || !person || isMine(store.state, name);
  // The host is a device, and goes by the name of its own player.
  $("#appoint").hidden =
    $("#remove").hidden ||
    !you.devices.some(({ seats, player }) => seats.includes(name) && (player ?? name) === name);
  $("#appoint").onclick = () =>
    sendIfSure(
      {
        question: say("page.appoint_question", { player }),
        detail: say("page.appoint_detail"),
        yes: say("page.appoint"),
      },
      { type: "appoint", name },
    );
  $("#remove").onclick = () => offerToRemove(app, name);
  $("#settle").hidden = !you.host || !seat.dues.length;
  $("#settle").onclick = () => send({ type: "quote", name });
  $("#leave").hidden = seat.gone;
  $("#leave").onclick = () => {
    const detail = sentences(seat.balance, say("page.leave_detail"));
    sendIfSure(
      { question: say("page.leave_question", { player }), detail, yes: say("page.leave_yes") },
      { type: "leave", name },
    );
  };
  openDialog(dialog);
}

/** @param {App} app @param {Replies.Quote} quote */
export function offerToSettle(app, quote) {
  if (!quote.owed.length) return app.warn(sentences(...quote.payments));
  const question = say("page.settle_question", { player: quote.name });
  confirmPayments(app, { question, yes: say("page.settle_yes") }, quote);
}

/** A seat that is left in a round plays on, and can win. @param {App} app @param {string} name */
function offerToRemove({ store: { state }, sendIfSure }, name) {
  const { turn, table, you } = state;
  const seats = you.devices.find((device) => device.seats.includes(name))?.seats ?? [name];
  const [question, detail] = [
    say("page.remove_question", { player: name }),
    say("page.remove_detail"),
  ];
  if (!turn || !seats.some((seat) => table.ring.includes(seat))) {
    return sendIfSure({ question, detail, yes: say("page.remove_yes") }, { type: "remove", name });
  }
  sendIfSure(
    {
      question,
      detail: sentences(detail, say("page.remove_mid_round")),
      yes: say("page.remove_and_void"),
    },
    { type: "remove", name, void: table.dealt },
    { label: say("page.remove_and_play_on"), request: { type: "remove", name } },
  );
}

/** @param {App} app @param {Replies.Seat} seat */
function offerPurses({ store: { state }, send }, seat) {
  const { seats } = state.table;
  const sharing = seats.filter(({ name, purse }) => purse && [name, purse].includes(seat.name));
  $("#purses").hidden = !sharing.length;
  fill(
    $("#purses"),
    ...sharing.map(({ name, purse }) => {
      const button = make("button", "", say("page.leave_purse", { player: name, holder: purse }));
      button.dataset.closes = "";
      button.onclick = () => send({ type: "sharepurse", name, holder: null });
      return button;
    }),
  );
  /** @type {HTMLSelectElement} */
  const select = $("#purse select");
  const others = seats.filter((other) => other.may_share && other !== seat).map(({ name }) => name);
  $("#purse").hidden = !seat.may_hold_purse || !others.length;
  choose(
    select,
    others.map((other) => [other, other]),
  );
  $("#purse button").onclick = () =>
    send({ type: "sharepurse", name: select.value, holder: seat.name });
}

/** @param {App} app @param {Replies.Seat} seat */
function offerPlace({ store: { state }, send }, { name, gone }) {
  /** @type {HTMLSelectElement} */
  const after = $("#place select");
  const everyone = seated(state);
  const order = everyone.filter((other) => other !== name);
  $("#place").hidden = !state.you.host || gone || order.length < 2 || state.table.over;
  choose(
    after,
    order.map((other) => [other, other]),
  );
  after.value = everyone[everyone.indexOf(name) - 1] ?? everyone[everyone.length - 1];
  $("#place button").onclick = () => {
    order.splice(order.indexOf(after.value) + 1, 0, name);
    send({ type: "reseat", order });
  };
}

/** @param {App} app @param {Replies.Seat} seat */
function offerName({ ask }, { name, gone }) {
  /** @type {HTMLInputElement} */
  const field = $("#rename input");
  $("#rename").hidden = gone;
  field.value = name;
  explain(field, "");
  $("#rename").onsubmit = async (event) => {
    event.preventDefault();
    const reason =
      field.value.trim() === name ? "" : await ask({ type: "rename", name, new: field.value });
    explain(field, reason);
    if (!reason) closeDialog($("#player"));
  };
}

/** @param {App} app @param {Replies.Seat} seat */
function offerAnimals({ store: { state }, send }, { name, bot, gone }) {
  /** @type {HTMLDetailsElement} */
  const animals = $("#animals");
  animals.hidden = bot || gone;
  animals.open = false;
  const buttons = freeLooks(state.table.seats.map((seat) => seat.look)).map((look) => {
    const button = make("button", "avatar");
    dress(button, { look });
    button.dataset.closes = "";
    button.onclick = () => send({ type: "setlook", name, look });
    return button;
  });
  fill($("div", animals), ...buttons);
}

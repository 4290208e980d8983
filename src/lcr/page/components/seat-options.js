// What can be done with one player's seat.
import { $, choose, make, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { isMine, seated, seatOf } from "../state/selectors.js";
import { confirmPayments } from "./books.js";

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
  offerPlace(app, seat);
  offerPurses(app, seat);
  offerDevices(app, name, person);

  offer($("#autoplay"), person && say(seat.auto ? "page.autoplay_off" : "page.autoplay_on"));
  $("#autoplay").onclick = () => send({ type: "autoplay", name, on: !seat.auto });
  $("#appoint").hidden = $("#remove").hidden = !you.host || !person || isMine(store.state, name);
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
  dialog.showModal();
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
  $("#purses").replaceChildren(
    ...sharing.map(({ name, purse }) => {
      const button = make("button", "", say("page.leave_purse", { player: name, holder: purse }));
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
  after.value = everyone.at(everyone.indexOf(name) - 1) ?? "";
  $("#place button").onclick = () => {
    order.splice(order.indexOf(after.value) + 1, 0, name);
    send({ type: "reseat", order });
  };
}

/** @param {App} app @param {string} name @param {boolean} person */
function offerDevices({ store, sendIfSure }, name, person) {
  const { you } = store.state;
  /** @param {Replies.Device} device */
  const describe = ({ number, seats: [player] }) => {
    if (number === you.number) return say("page.this_device");
    return player ? say("page.device_of", { player }) : say("page.device_number", { number });
  };
  /** @type {HTMLSelectElement} */
  const select = $("#move select");
  const devices = you.devices.filter((each) => !each.seats.includes(name));
  devices.sort((one, other) => one.seats.length - other.seats.length);
  select.replaceChildren(); // a phone that has just come, with no seat, is the likeliest
  $("#move").hidden = !person || !devices.length;
  choose(
    select,
    devices.map((each) => [each.id, describe(each)]),
  );
  $("#move button").onclick = () => {
    const device = devices[select.selectedIndex];
    const detail = say("page.hand_detail", { player: name, device: describe(device) });
    sendIfSure(
      { question: say("page.hand_question"), detail, yes: say("page.hand") },
      { type: "hand", name, device: device.id },
    );
  };
}

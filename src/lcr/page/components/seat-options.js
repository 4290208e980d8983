// What can be done with one player's seat.
import { $, choose, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { isMine, seated, seatOf } from "../state/selectors.js";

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
  $("#remove").onclick = () =>
    sendIfSure(
      {
        question: say("page.remove_question", { player }),
        detail: say("page.remove_detail"),
        yes: say("page.remove_yes"),
      },
      { type: "remove", name },
    );
  $("#settle").hidden = !you.host || !seat.due;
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
export function offerToSettle({ sendIfSure }, { name, payments, books }) {
  const question = say("page.settle_question", { player: name });
  sendIfSure(
    { question, detail: payments.join("\n"), yes: say("page.settle_yes") },
    { type: "settle", name, books },
  );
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

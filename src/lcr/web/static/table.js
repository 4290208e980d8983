// The table's page: hears from the server, and has each part draw itself.
import { drawControls, focusControls } from "./controls.js";
import { noteTable } from "./device.js";
import { $, write } from "./dom.js";
import { drawFelt } from "./felt.js";
import "./how.js";
import { code, connect, isTv, send } from "./line.js";
import { drawLobby, noteRole } from "./lobby.js";
import "./menu.js";
import { drawPlayers, offerToSettle } from "./players.js";
import { drawResult } from "./result.js";
import { drawSettings, fillSettings } from "./settings.js";
import { show } from "./show.js";
import { isMine, view } from "./view.js";
import { announce, warn } from "./voice.js";

const page = document.body.classList;
let reason = "";

function draw() {
  const { table, turn, you } = view;
  if (!table) return;
  const wasPlaying = page.contains("playing");
  const wasJoining = $("#join").contains(document.activeElement);
  if (turn && !wasPlaying) view.addingPlayer = false;
  page.toggle("host", you.host);
  page.toggle("playing", Boolean(turn));
  page.toggle("gathering", you.host && table.ring.length < 3);
  page.toggle("begun", table.begun);
  write($("#title"), turn ? `Round ${table.played + 1}` : "Left Center Right");
  write($("#subtitle"), you.host_is_here ? table.summary : "The host's device is away");
  document.title = `${isMine(turn?.player) ? "Your turn · " : ""}Left Center Right`;
  drawFelt();
  drawControls();
  drawResult();
  drawLobby();
  drawPlayers();
  drawSettings();
  const joined = wasJoining && $("#join").hidden;
  if (isTv || (wasJoining && !joined && !you.host)) return;
  if (joined && !turn) $("#waiting").focus({ preventScroll: true });
  if (wasPlaying === Boolean(turn)) return;
  if (turn) {
    scrollTo(0, 0);
    $(".side").scrollTo(0, 0);
    focusControls();
  } else $("#result h2").focus({ preventScroll: true });
}

/** @param {Reply} reply */
function hear(reply) {
  switch (reply.type) {
    case "update":
      show(reply, draw);
      if (location.hash === "#bots") playTwoBots();
      return;
    case "welcome":
      view.invite = reply.invite;
      reason = "";
      write($("#offline"), "");
      page.remove("offline");
      if (!isTv) noteTable(code, true);
      return;
    case "you":
      if (view.you) noteRole(view.you, reply);
      view.you = reply;
      break;
    case "chances":
      view.chances.set(reply.step, reply);
      break;
    case "story":
      view.story = reply;
      break;
    case "forecast":
      view.forecast = reply.lines.join(" ");
      break;
    case "advice":
      view.advice = reply;
      announce(reply.said);
      break;
    case "quote":
      return offerToSettle(reply);
    case "refusal":
      // A stale roll is only a double tap, and the table already shows what came of it.
      if (!reply.stale || !view.rolling) warn(reply.message);
      return fillSettings();
    case "goodbye":
      reason = reply.message;
      if (!reply.retry) close();
      return;
  }
  draw();
}

function playTwoBots() {
  history.replaceState(null, "", location.pathname);
  if (!view.you.host || view.table.seats.length) return;
  send("sit", { name: "Player 1" });
  send("addbot");
  send("addbot");
  send("deal", { step: view.step, first: "Player 1" });
}

function close() {
  noteTable(code, false);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  write($("#gone p"), reason);
  $("#gone").hidden = false;
  page.add("closed");
}

// Only secure pages can keep the screen awake, and the lock goes whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

page.toggle("tv", isTv);
connect(hear, () => {
  write($("#offline"), `${reason} Reconnecting… Your seat is safe.`);
  page.add("offline");
});

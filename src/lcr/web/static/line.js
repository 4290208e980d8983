// The line to the server, which mends itself.
import { token } from "./device.js";
import { warn } from "./voice.js";

const PING_MS = 15000;
const ANSWER_MS = 5000;

export const [, code, page] = location.pathname.split("/");
export const isTv = page === "tv";

/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let failures = 0;
let finished = false;
/** @type {(reply: Reply) => void} */
let onReply;
/** @type {() => void} */
let onLost;

/** @param {typeof onReply} replied @param {typeof onLost} lost */
export function connect(replied, lost) {
  onReply = replied;
  onLost = lost;
  // A phone that wakes may hold a socket that looks open and is dead.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  addEventListener("pageshow", (event) => event.persisted && check());
  dial();
}

/** Nothing is queued: a move made on a dead line would be about a table that has moved on.
 * @param {string} type @param {object} [fields] */
export function send(type, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) {
    if (type !== "ping") warn("Not connected, so that was not done. Try again in a moment.");
    return;
  }
  socket.send(JSON.stringify({ type, ...fields }));
  after(ANSWER_MS, drop);
}

/** @param {number} milliseconds @param {() => void} action */
function after(milliseconds, action) {
  clearTimeout(timer);
  if (!finished) timer = setTimeout(action, milliseconds);
}

function check() {
  if (socket) send("ping");
  else if (!finished) dial();
}

function dial() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/${code}/socket`);
  socket.onopen = () => send("hello", isTv ? {} : { token: token() });
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    /** @type {Reply} */
    const reply = JSON.parse(data);
    if (reply.type === "update") failures = 0;
    if (reply.type === "goodbye") finished = !reply.retry;
    after(PING_MS, check);
    onReply(reply);
  };
  after(ANSWER_MS, drop);
}

function drop() {
  if (socket) {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = undefined;
  }
  if (!finished) onLost();
  // The jitter keeps a roomful of phones from all calling back at once.
  after(Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random()), dial);
}

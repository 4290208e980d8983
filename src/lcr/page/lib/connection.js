// The socket to a table, which mends itself.

const PING_MS = 15000;
const ANSWER_MS = 5000;

/** Returns a function that sends a request, and says whether it could. Nothing is queued: a move
 * made on a dead line would be about a table that has moved on.
 * @param {string} code @param {string | null} token Null only watches.
 * @param {(reply: Replies.Reply) => void} onReply @param {() => void} onLost */
export function connect(code, token, onReply, onLost) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let failures = 0;
  let finished = false;

  /** @param {Requests.Request | Requests.Hello} request */
  function send(request) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(request));
    after(ANSWER_MS, drop);
    return true;
  }

  /** @param {number} milliseconds @param {() => void} action */
  function after(milliseconds, action) {
    clearTimeout(timer);
    if (!finished) timer = setTimeout(action, milliseconds);
  }

  function check() {
    if (socket) send({ type: "ping" });
    else if (!finished) dial();
  }

  function dial() {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/${code}/socket`);
    socket.onopen = () => send({ type: "hello", token });
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      /** @type {Replies.Reply} */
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

  // A phone that wakes may hold a socket that looks open and is dead.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  addEventListener("pageshow", (event) => event.persisted && check());
  dial();
  return send;
}

// The socket to a table, which mends itself.
import { fetchWithin } from "./http.js";
import { language, say } from "./words.js";

const PING_MS = 15000;
const ANSWER_MS = 5000;
const RETRY_MS = 1500;
const LONG_MS = 20000;

/** Returns a function that makes a request. Nothing is queued: a move made on a dead line would be
 * about a table that has moved on.
 * @param {string} code @param {string | null} token Null only watches.
 * @param {(reply: Replies.Reply) => void} onReply @param {(long: boolean) => void} onLost */
export function connect(code, token, onReply, onLost) {
	/** @type {WebSocket | undefined} */
	let socket;
	/** Requests are answered in order, so the pong to a ping marks the end of the one before it.
	 * @type {{answer: Answer, end?: (answer: Answer) => void}[]} */
	const unanswered = [];
	let timer = 0;
	let failures = 0;
	let lostAt = 0;
	let finished = false;

	/** @param {Requests.Request} request @returns {Promise<Answer>} */
	async function ask(request) {
		if (socket?.readyState !== WebSocket.OPEN) {
			return { message: say("page.not_connected"), stale: false };
		}
		socket.send(JSON.stringify(request));
		return new Promise(ping);
	}

	/** @param {(answer: Answer) => void} [end] */
	function ping(end) {
		if (!unanswered.length) after(ANSWER_MS, drop);
		unanswered.push({ answer: null, end });
		socket?.send(JSON.stringify(/** @satisfies {Requests.Ping} */ ({ type: "ping" })));
	}

	/** @param {Replies.Reply} reply */
	function hear(reply) {
		const [oldest] = unanswered;
		if (reply.type === "update") failures = 0;
		if (reply.type === "goodbye") finished = !reply.retry;
		if (reply.type === "pong") unanswered.shift()?.end?.(oldest.answer);
		after(unanswered.length ? ANSWER_MS : PING_MS, unanswered.length ? drop : check);
		if (reply.type === "refusal" && !reply.late && oldest?.end) oldest.answer = reply;
		else onReply(reply);
	}

	/** @param {number} milliseconds @param {() => void} action */
	function after(milliseconds, action) {
		clearTimeout(timer);
		if (!finished) timer = setTimeout(action, milliseconds);
	}

	function check() {
		if (socket?.readyState === WebSocket.OPEN) ping();
		else if (!socket && !finished) knock();
	}

	/** Firefox puts off a socket for up to a minute after failed ones, so only dial a server that
	 * is known to be there. Knocks overlap, since one that is lost on the way can hang. */
	async function knock() {
		retry();
		const response = await fetchWithin(ANSWER_MS, "/healthz");
		if (response?.ok && !socket && !finished) dial();
	}

	function retry() {
		if (!failures) lostAt = Date.now();
		onLost(Date.now() - lostAt > LONG_MS);
		// The jitter keeps a roomful of phones from all calling back at once.
		after(Math.min(RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random()), knock);
	}

	function dial() {
		/** @type {Requests.Hello} */
		const hello = { type: "hello", token, language: language() };
		socket = new WebSocket(`${location.origin.replace("http", "ws")}/${code}/socket`);
		socket.onopen = () => {
			socket?.send(JSON.stringify(hello));
			after(ANSWER_MS, drop);
		};
		socket.onclose = drop;
		socket.onmessage = ({ data }) => hear(JSON.parse(data));
		after(ANSWER_MS, drop);
	}

	function drop() {
		if (socket) hangUp(socket);
		socket = undefined;
		for (const { answer, end } of unanswered.splice(0)) {
			end?.(finished ? null : (answer ?? { message: say("page.no_answer"), stale: false }));
		}
		if (!finished) retry();
	}

	// A phone that wakes may hold a socket that looks open and is dead.
	document.addEventListener("visibilitychange", () => document.hidden || check());
	addEventListener("online", check);
	addEventListener("pageshow", (event) => event.persisted && check());
	dial();
	return ask;
}

/** In Safari, closing a socket that is still connecting can break later ones (WebKit bug 228296).
 * @param {WebSocket} socket */
function hangUp(socket) {
	socket.onclose = socket.onmessage = null;
	socket.onopen = () => socket.close();
	if (socket.readyState === WebSocket.OPEN) socket.close();
}

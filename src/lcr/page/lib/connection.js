// The WebSocket to a table. It detects a dead connection with pings, and reconnects by itself.
import { fetchWithin } from "./http.js";
import { language, say } from "./words.js";

/** A ping is sent after this long without any message from the server. */
const PING_MS = 15000;
/** The connection counts as dead if the server owes an answer and is silent for this long. */
const ANSWER_MS = 5000;
/** The delay between attempts to reconnect doubles until it reaches this. */
const RETRY_MS = 1500;
/** After an outage of this length, `onLost` is told that it is a long one. */
const LONG_MS = 20000;

/**
 * Connect to a table, and return a function that sends a request and gives its answer. A request
 * that is made while the connection is down is refused and not queued, because the game may have
 * moved on by the time it could be sent.
 * @param {string} code
 * @param {string | null} token The device's secret, or null for a screen that only watches (a TV).
 * @param {(reply: Replies.Reply) => void} onReply
 * @param {(long: boolean) => void} onLost Called repeatedly while the connection is down.
 */
export function connect(code, token, onReply, onLost) {
	/** @type {WebSocket | undefined} */
	let socket;
	/**
	 * One entry for each ping that awaits its pong, oldest first. The server sends no acknowledgement
	 * for a request, but it handles messages in order. So every request is followed by a ping, and a
	 * pong with no refusal before it means that the request was accepted.
	 * @type {{answer: Answer, end?: (answer: Answer) => void}[]}
	 */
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
	function receive(reply) {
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
		else if (!socket && !finished) probe();
	}

	/**
	 * Check over HTTP that the server is up, and only then open a socket. After failed attempts to
	 * open a socket, Firefox delays the next one by up to a minute. The next probe is scheduled
	 * without waiting for this one, because a request whose packets are lost can hang for seconds.
	 */
	async function probe() {
		retry();
		const response = await fetchWithin(ANSWER_MS, "/healthz");
		if (!response?.ok || socket || finished) return;
		reloadIfOutdated();
		openSocket();
	}

	function retry() {
		if (!failures) lostAt = Date.now();
		onLost(Date.now() - lostAt > LONG_MS);
		// The delay is partly random, so that a roomful of phones do not all reconnect at once.
		after(Math.min(RETRY_MS, 200 * 2 ** failures++) * (0.5 + Math.random()), probe);
	}

	function openSocket() {
		/** @type {Requests.Hello} */
		const hello = { type: "hello", token, language: language() };
		socket = new WebSocket(`${location.origin.replace("http", "ws")}/${code}/socket`);
		socket.onopen = () => {
			socket?.send(JSON.stringify(hello));
			after(ANSWER_MS, drop);
		};
		socket.onclose = drop;
		socket.onmessage = ({ data }) => receive(JSON.parse(data));
		after(ANSWER_MS, drop);
	}

	function drop() {
		if (socket) closeSocket(socket);
		socket = undefined;
		for (const { answer, end } of unanswered.splice(0)) {
			end?.(finished ? null : (answer ?? { message: say("page.no_answer"), stale: false }));
		}
		if (!finished) retry();
	}

	// After a phone has slept or changed network, its socket can look open although it is dead.
	document.addEventListener("visibilitychange", () => document.hidden || check());
	addEventListener("online", check);
	addEventListener("pageshow", (event) => event.persisted && check());
	// Back and Forward show cached HTML without asking the server, so it may predate an upgrade.
	const [visit] = performance.getEntriesByType("navigation");
	if (/** @type {PerformanceNavigationTiming} */ (visit)?.type === "back_forward")
		reloadIfOutdated();
	openSocket();
	return ask;
}

/** Reload if the server has been upgraded, in which case it no longer has this script's URL. */
async function reloadIfOutdated() {
	const own = await fetchWithin(ANSWER_MS, import.meta.url, { method: "HEAD", cache: "no-store" });
	if (own?.status === 404) location.reload();
}

/**
 * Stop listening to a socket, and close it. One that is still connecting is closed only once it has
 * opened, because in Safari closing it earlier can break later sockets (WebKit bug 228296).
 * @param {WebSocket} socket
 */
function closeSocket(socket) {
	socket.onclose = socket.onmessage = null;
	socket.onopen = () => socket.close();
	if (socket.readyState === WebSocket.OPEN) socket.close();
}

// HTTP requests to the server.
import { language, say } from "./words.js";

const TIMEOUT_MS = 60000;
const FILE_MS = 600000;

/**
 * Fetch with a time limit. The result is null if the request fails or the time runs out.
 * @param {number} milliseconds
 * @param {string} url
 * @param {RequestInit} [options]
 */
export function fetchWithin(milliseconds, url, options) {
	const timeout = new AbortController();
	setTimeout(() => timeout.abort(), milliseconds);
	return fetch(url, { ...options, signal: timeout.signal }).catch(() => null);
}

/** An error whose `message` can be shown to the user. `reply` is the refusal that it came from. */
class Problem extends Error {
	/** @param {string} message @param {Partial<Replies.Duplicate>} [reply] */
	constructor(message, reply = {}) {
		super(message);
		this.reply = reply;
	}
}

/**
 * Fetch a body, or throw a `Problem`. If the game's server refused the request, that has the
 * server's message. Any other failure, such as a proxy's error page or a network error, is reported
 * as "the server cannot be reached".
 * @param {"json" | "blob"} kind
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function fetchBody(kind, url, options) {
	const headers = { "Accept-Language": language(), ...options?.headers };
	const isFile = kind === "blob" || options?.body instanceof Blob;
	const response = await fetchWithin(isFile ? FILE_MS : TIMEOUT_MS, url, { ...options, headers });
	const body = await response?.[response.ok ? kind : "json"]().catch(() => null);
	if (response?.ok && body) return body;
	if (body?.reason) throw new Problem(body.message, body);
	throw new Problem(say(response?.status === 413 ? "page.too_large_here" : "page.unreachable"));
}

/** @param {string} url @param {RequestInit} [options] */
export const fetchJson = (url, options) => fetchBody("json", url, options);

/** @param {string} url @returns {Promise<Blob>} */
export const fetchFile = (url) => fetchBody("blob", url);

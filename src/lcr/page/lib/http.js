// HTTP requests to the server.
import { language, say } from "./words.js";

const TIMEOUT_MS = 60000;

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

/**
 * Fetch JSON, or throw an error whose message can be shown to the user. If the game's server
 * refused the request, that is the server's message. Any other failure, such as a proxy's error
 * page or a network error, is reported as "the server cannot be reached".
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function fetchJson(url, options) {
	const headers = { "Accept-Language": language() };
	const response = await fetchWithin(TIMEOUT_MS, url, { ...options, headers });
	const body = await response?.json().catch(() => null);
	if (response?.ok && body) return body;
	const problem = /** @type {Partial<Replies.Problem> | null} */ (body);
	throw new Error((problem?.reason && problem.message) || say("page.unreachable"));
}

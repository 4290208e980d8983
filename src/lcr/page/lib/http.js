// Fetching from the server.
import { language, say } from "./words.js";

const PATIENCE_MS = 60000;

/** Null if the server cannot be reached in that time.
 * @param {number} milliseconds @param {string} url @param {RequestInit} [options] */
export function fetchWithin(milliseconds, url, options) {
	const patience = new AbortController();
	setTimeout(() => patience.abort(), milliseconds);
	return fetch(url, { ...options, signal: patience.signal }).catch(() => null);
}

/** Throws the server's own words if it refuses, and never a proxy's or the browser's.
 * @param {string} url @param {RequestInit} [options] */
export async function fetchJson(url, options) {
	const headers = { "Accept-Language": language() };
	const response = await fetchWithin(PATIENCE_MS, url, { ...options, headers });
	const body = await response?.json().catch(() => null);
	if (response?.ok && body) return body;
	const problem = /** @type {Partial<Replies.Problem> | null} */ (body);
	throw new Error((problem?.reason && problem.message) || say("page.unreachable"));
}

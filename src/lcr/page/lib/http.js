// Fetching from the server.
import { say } from "./words.js";

const PATIENCE_MS = 60000;

/** Throws the server's own words if it refuses, and never a proxy's or the browser's.
 * @param {string} url @param {RequestInit} [options] */
export async function fetchJson(url, options) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(url, { ...options, signal: patience.signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  const problem = /** @type {Partial<Replies.Problem> | null} */ (body);
  throw new Error((problem?.reason && problem.message) || say("page.unreachable"));
}

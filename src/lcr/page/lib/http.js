// Fetching from the server.
import { say } from "./words.js";

/** Throws the server's own words if it refuses. @param {string} url @param {RequestInit} [options] */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(say("page.unreachable"));
  });
  const body = await response.json();
  if (!response.ok) throw new Error(/** @type {Replies.Problem} */ (body).message);
  return body;
}

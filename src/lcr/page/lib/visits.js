// Describing the tables that the front page lists.
import { backend } from "./backend.js";
import { isolate, locale, say } from "./words.js";

/** How many of a table's players are named before "and 3 more". */
const NAMED = 4;

/** @param {Visit} visit */
export const titleOf = ({ name, code }) => name || backend.titleOf(code);

/**
 * A table's date, time and players. The time tells two copies of one table apart.
 * @param {Visit} visit
 */
export function aboutVisit({ at, players = [] }) {
	const named = players.slice(0, NAMED).map(isolate).join(", ");
	const more = players.length - NAMED;
	const who = more > 0 ? say("page.and_more", { players: named, count: more }) : named;
	const when = new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
	return [at && when, who].filter(Boolean).join(" · ");
}

/** Whether a table has a name or several people, unlike an empty one or a game against bots.
 * @param {Visit} visit */
export const isFamilys = ({ name, people, players = [] }) =>
	Boolean(name) || (people ?? players.length) > 1;

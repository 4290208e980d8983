// The table's all-time record: each player's totals, and its evenings.
import { $, fill, make } from "../lib/dom.js";
import { day, say } from "../lib/words.js";
import { createPager } from "./pager.js";

/** @param {App} app */
export function createRecord(app) {
	$("#open-record").onclick = createPager(app, $("#record"), "record", drawRecord);
}

/** @param {Replies.AllTime} page */
function drawRecord({ players, evenings }) {
	$("#no-record").hidden = players.length > 0;
	$("#record table").hidden = !players.length;
	fill($("#record tbody"), ...players.map(makeCareer));
	return evenings.map(makeEvening);
}

/** @param {Replies.Career} career */
const makeCareer = ({ name, rounds, wins, net }) =>
	make(
		"tr",
		"",
		...[name, rounds, wins, net].map((cell) => make("td", "", make("bdi", "", String(cell)))),
	);

/** @param {Replies.PastEvening} evening */
function makeEvening({ began, rounds, over, champion }) {
	const ended = champion ? "page.evening_won" : "page.evening_drawn";
	const how = say(over ? ended : "page.evening_under_way", { player: champion, count: rounds });
	return make("li", "", make("span", "", how), make("small", "", began ? day(began) : ""));
}

// The dialog with the table's all-time record: each player's totals, and a list of its evenings.
import { openDialog } from "../../lib/dialogs.js";
import { $, fill, make } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { day, say } from "../../lib/words.js";

/** @param {HTMLDialogElement} root @param {App} app */
export function createRecord(root, { warn }) {
	/**
	 * Every page of evenings comes with the players' totals, so those are drawn here too.
	 * @param {Replies.AllTime} page
	 */
	function makeItems({ players, evenings }) {
		$("#no-record", root).hidden = players.length > 0;
		$("table", root).hidden = !players.length;
		fill($("tbody", root), ...players.map(makeTotals));
		return evenings.map(makeEvening);
	}

	const [list, earlier] = [$("ol", root), $(".earlier", root)];
	const load = createPager({ source: "record", list, earlier, makeItems, warn });
	return {
		open() {
			load();
			openDialog(root);
		},
	};
}

/** @param {Replies.Career} career */
const makeTotals = ({ name, rounds, wins, net }) =>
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

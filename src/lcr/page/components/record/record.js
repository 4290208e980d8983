// The dialog with the table's all-time record: each player's totals, and a list of its evenings.
// The host can also say here that two names are one person.
import { openDialog } from "../../lib/dialogs.js";
import { $, fill, make, setOptions } from "../../lib/dom.js";
import { createPager } from "../../lib/pager.js";
import { day, locale, say } from "../../lib/words.js";

/** @param {HTMLDialogElement} root @param {App} app */
export function createRecord(root, { store, sendIfSure, warn }) {
	/** @type {[HTMLDetailsElement, HTMLFormElement]} */
	const [merge, form] = [$("#merge", root), $("#merge form", root)];

	form.onsubmit = async (event) => {
		event.preventDefault();
		const [name, into] = [form.other.value, form.into.value];
		await sendIfSure(
			{
				question: say("page.merge_question", { was: name, player: into }),
				detail: say("page.merge_detail", { was: name, player: into }),
				yes: say("page.merge_yes"),
			},
			{ type: "merge", name, into },
		);
		load();
	};

	/**
	 * Every page of evenings comes with the players' totals, so those are drawn here too.
	 * @param {Replies.AllTime} page
	 */
	function makeItems({ players, evenings }) {
		$("#no-record", root).hidden = players.length > 0;
		$("table", root).hidden = !players.length;
		fill($("tbody", root), ...players.map(makeTotals));
		// Someone who has only just sat down is not in the record yet, but may be in it by another name.
		const { seats } = store.state.table;
		const bots = seats.filter(({ bot }) => bot).map(({ name }) => name);
		const everyone = new Set([...players, ...seats].map(({ name }) => name));
		const people = [...everyone].filter((name) => !bots.includes(name)).sort(byAlphabet);
		for (const select of [form.other, form.into]) setOptions(select, people, "…");
		merge.hidden = people.length < 2;
		return evenings.map(makeEvening);
	}

	const [list, earlier] = [$("ol", root), $(".earlier", root)];
	const load = createPager({ source: "record", list, earlier, makeItems, warn });
	return {
		open() {
			merge.open = false;
			form.reset();
			load();
			openDialog(root);
		},
	};
}

/** @param {string} one @param {string} other */
const byAlphabet = (one, other) => one.localeCompare(other, locale());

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

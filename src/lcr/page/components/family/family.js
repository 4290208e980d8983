// The card at the top of the front page. It has the table where this device last hosted other
// people, what is owed there, and a button to play again.
import { backend } from "../../lib/backend.js";
import { $, make, write } from "../../lib/dom.js";
import { aboutVisit, isFamilys } from "../../lib/visits.js";
import { say } from "../../lib/words.js";

const MOST_DEBTS = 3;

/** @param {HTMLElement} root */
export async function showFamily(root) {
	const visit = (await backend.visits()).find((each) => each.hosts && isFamilys(each));
	if (!visit) return;
	const { code, debts = [] } = visit;
	const count = debts.length - MOST_DEBTS;
	const lines = count > 1 ? [...debts.slice(0, MOST_DEBTS), say("label.more", { count })] : debts;
	write($("h2", root), visit.name || say("page.your_table"));
	write($("p", root), aboutVisit(visit));
	$("ul", root).append(...lines.map((line) => make("li", "", line)));
	$("button", root).onclick = () => backend.goTo(code, "#again");
	root.hidden = false;
}

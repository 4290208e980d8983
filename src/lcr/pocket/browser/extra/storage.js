// The warning that this browser cannot store tables, or might erase them. It appears on the front
// page, and in a table's lobby beside the button that starts a round.
import { $, offer } from "../../../page/lib/dom.js";
import { say } from "../../../page/lib/words.js";
import { isPersistent, storageProblem } from "../persistence.js";

/** Shows the warning if storage does not work. If money will be owed after the game, it also warns
 * when the browser has not promised to keep the data, because the debts would be lost with it.
 * @param {Replies.Overview["terms"]} [terms] The table's terms. The front page has none. */
export async function warnOfStorage(terms) {
	const warning = $("#storage", document);
	const [problem, persistent] = await Promise.all([storageProblem(), isPersistent()]);
	const debtsAtRisk = terms?.stake && !terms.cash && !persistent;
	offer(warning, problem || (debtsAtRisk && say("pocket.not_promised")));
	warning.className = problem ? "reason" : "quiet";
}

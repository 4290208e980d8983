// The warning that this browser cannot store tables. It appears on the front page, and in a table's
// lobby beside the button that starts a round.
import { $, offer } from "../../../page/lib/dom.js";
import { storageProblem } from "../persistence.js";

export async function warnOfStorage() {
	const warning = $("#storage", document);
	offer(warning, await storageProblem());
}

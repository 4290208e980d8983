// The button that reloads the page after a failure, on both the front page and the table's page.
import { $, write } from "../../../page/lib/dom.js";
import { say } from "../../../page/lib/words.js";

const RELOADING_CANNOT_FIX = ["table.deleted", "pocket.no_such_table", "pocket.too_new"];

/** Shows the button, unless a reload would only fail in the same way.
 * @param {string} reason The catalogue key that says what went wrong. */
export function offerReload(reason) {
	const button = $("#again", document);
	button.hidden = RELOADING_CANNOT_FIX.includes(reason);
	button.onclick = () => location.reload();
	write(button, say(reason === "pocket.taken" ? "pocket.play_here" : "pocket.try_again"));
}

// The notice that the table's page shows until Python has opened the table.
import { $, write } from "../../../page/lib/dom.js";
import { say } from "../../../page/lib/words.js";

/** Replaces the notice and its progress bar with a message that the game could not be fetched. */
export function showLoadingFailed() {
	write($("#pocket-loading", document), say("pocket.not_loaded"));
}

// The front page, where the user opens a new table or a saved one, or returns to an earlier one.
import { createConfirm } from "../components/confirm/confirm.js";
import { showFamily } from "../components/family/family.js";
import { createHostLink } from "../components/host-link/host-link.js";
import { createHowToPlay } from "../components/how-to-play/how-to-play.js";
import { createLanguage } from "../components/language/language.js";
import { createNewTable } from "../components/new-table/new-table.js";
import { createOpenSaved } from "../components/open-saved/open-saved.js";
import { createRecent } from "../components/recent/recent.js";
import { createSolo } from "../components/solo/solo.js";
import { backend } from "../lib/backend.js";
import { $ } from "../lib/dom.js";
import { listenForInput } from "../lib/input.js";
import { explain } from "../lib/reasons.js";

const page = document.body;
let opening = false;

/**
 * @param {Record<string, string>} task What the new table's page is to do. See pages/table.js.
 * @param {HTMLElement} control The button under which any error is shown.
 */
async function openTable(task, control) {
	if (opening) return;
	opening = true;
	try {
		await backend.open(`#${new URLSearchParams(task)}`);
	} catch (error) {
		opening = false;
		explain(control, /** @type {Error} */ (error).message);
	}
}

// A device other than the game's own computer is most likely a guest's phone or a TV.
if (!["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)) {
	$("#new-table", page).before($("#code-box", page));
}
createNewTable($("#new-table", page), openTable);
$("#play-bots", page).onclick = createSolo($("#solo", page), openTable).open;
$("#how", page).onclick = createHowToPlay($("#how-to-play", page)).open;
// The Back button can restore this page from the browser's cache, with `opening` still true.
addEventListener("pageshow", () => {
	opening = false;
});

showFamily($("#family", page));
createRecent($("#recent", page), { openHostLink: createHostLink($("#host-link", page)).open });
createOpenSaved($("#open-saved", page), createConfirm($("#confirm", page)));
createLanguage($(".language", page));
listenForInput();

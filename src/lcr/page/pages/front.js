// The front page, where the user opens a new table or a saved one, or returns to an earlier one.
import { createConfirm } from "../components/confirm/confirm.js";
import { createHostLink } from "../components/host-link/host-link.js";
import { createHowToPlay } from "../components/how-to-play/how-to-play.js";
import { createLanguage } from "../components/language/language.js";
import { createOpenSaved } from "../components/open-saved/open-saved.js";
import { createRecent } from "../components/recent/recent.js";
import { backend } from "../lib/backend.js";
import { $ } from "../lib/dom.js";
import { listenForInput } from "../lib/input.js";
import { explain } from "../lib/reasons.js";

const page = document.body;
let opening = false;

/** @param {string} hash A task for the new table's page, such as "#bots", or "" for none. */
async function openTable(hash) {
	if (opening) return;
	opening = true;
	try {
		await backend.open(hash);
	} catch (error) {
		opening = false;
		explain($("#solo", page), /** @type {Error} */ (error).message);
	}
}

$("#open", page).onclick = () => openTable("");
$("#solo", page).onclick = () => openTable("#bots");
$("#how", page).onclick = createHowToPlay($("#how-to-play", page)).open;
// The Back button can restore this page from the browser's cache, with `opening` still true.
addEventListener("pageshow", () => {
	opening = false;
});

createRecent($("#recent", page), { openHostLink: createHostLink($("#host-link", page)).open });
createOpenSaved($("#open-saved", page), createConfirm($("#confirm", page)));
createLanguage($(".language", page));
listenForInput();

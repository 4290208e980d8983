// The menu: this device's choices, buttons that open the other dialogs, and the host's rarer actions.
import { choose } from "../../lib/device.js";
import { openDialog } from "../../lib/dialogs.js";
import { $ } from "../../lib/dom.js";
import { showField } from "../../lib/fields.js";
import { say } from "../../lib/words.js";
import { isShared, isSpeaking } from "../../state/selectors.js";
import { createLanguage } from "../language/language.js";
import { createSaveTable } from "../save-table/save-table.js";

/**
 * @param {HTMLDialogElement} root
 * @param {App} app
 * @param {Record<"toggleSpeech" | "openBooks" | "openRecord" | "openHistory" | "openSettings",
 *   () => void>} others
 */
export function createMenu(root, app, others) {
	const { store, send, sendIfSure } = app;
	createSaveTable($(".save-table", root), app);
	createLanguage($(".language", root));
	$("#tv-link", root).setAttribute("href", `/${store.state.code}/tv`);
	/** @type {[HTMLInputElement, HTMLInputElement]} */
	const [aloud, still] = [$("#read-aloud", root), $("#keep-still", root)];
	aloud.onchange = others.toggleSpeech;
	still.onchange = () => choose(store, "still", still.checked);
	$("#open-books", root).onclick = others.openBooks;
	$("#open-record", root).onclick = others.openRecord;
	$("#open-history", root).onclick = others.openHistory;
	$("#open-settings", root).onclick = others.openSettings;
	$("#take-back", root).onclick = () => send({ type: "takeover" });
	$("#void", root).onclick = () =>
		sendIfSure(
			{
				question: say("page.void_question"),
				detail: say("page.void_detail"),
				yes: say("page.void_yes"),
			},
			{ type: "void", dealt: store.state.table.dealt },
		);
	const offerToEnd = () =>
		sendIfSure(
			{
				question: say("page.end_question"),
				detail: say("page.end_detail"),
				yes: say("page.end_yes"),
			},
			{ type: "end", dealt: store.state.table.dealt },
		);
	$("#end", root).onclick = offerToEnd;
	$("#delete", root).onclick = () => {
		const { settled, payments } = store.state.table;
		const owed = settled ? [] : ["", say("page.not_yet_paid"), ...payments];
		const detail = [say("page.delete_detail"), ...owed].join("\n");
		sendIfSure(
			{ question: say("page.delete_question"), detail, yes: say("page.delete_yes") },
			{ type: "delete" },
		);
	};

	/** @type {Draw} */
	function draw(state) {
		const { table, turn, you } = state;
		[aloud.checked, still.checked] = [isSpeaking(state), state.still];
		showField(aloud, window.speechSynthesis);
		showField(still, isShared(state));
		$("#void", root).hidden = !turn;
		$("#end", root).hidden = table.over || !table.begun;
		$("#take-back", root).hidden = !(you.owner && you.may_take_over);
		$("#delete", root).hidden = !you.owner;
	}

	return { draw, offerToEnd, open: () => openDialog(root) };
}

// The menu.
import { openDialog } from "../lib/dialogs.js";
import { $ } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** @param {App} app @returns {Draw} */
export function createMenu({ store, sendIfSure }) {
	/** @type {HTMLDialogElement} */
	const menu = $("#menu");
	$("#tv-link").setAttribute("href", `/${store.state.code}/tv`);

	$("#open-menu").onclick = () => store.state.table && openDialog(menu);
	$("#add-player").onclick = () => {
		store.dispatch({ type: "adding_player", on: true });
		$("#name").focus();
	};
	$("#void").onclick = () =>
		sendIfSure(
			{
				question: say("page.void_question"),
				detail: say("page.void_detail"),
				yes: say("page.void_yes"),
			},
			{ type: "void", dealt: store.state.table.dealt },
		);
	$("#end").onclick = () =>
		sendIfSure(
			{
				question: say("page.end_question"),
				detail: say("page.end_detail"),
				yes: say("page.end_yes"),
			},
			{ type: "end", dealt: store.state.table.dealt },
		);
	$("#delete").onclick = () => {
		const { settled, payments } = store.state.table;
		const owed = settled ? [] : ["", say("page.not_yet_paid"), ...payments];
		const detail = [say("page.delete_detail"), ...owed].join("\n");
		sendIfSure(
			{ question: say("page.delete_question"), detail, yes: say("page.delete_yes") },
			{ type: "delete" },
		);
	};

	return ({ table, turn, you }) => {
		$("#void").hidden = !turn;
		$("#end").hidden = table.over || !table.begun;
		$("#take-back").hidden = !(you.owner && you.may_take_over);
		$("#delete").hidden = !you.owner;
	};
}

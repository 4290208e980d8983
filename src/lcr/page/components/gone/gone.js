// The card that replaces the table when the connection has ended for good, and says why. If there
// is no such table, it also offers the code for correction.
import { closeAllDialogs } from "../../lib/dialogs.js";
import { $, write } from "../../lib/dom.js";
import { changed } from "../../state/selectors.js";
import { prefillCodeBox } from "../code-box/code-box.js";

/** @param {HTMLElement} root @returns {Component} */
export const createGone = (root) => ({
	draw(state, before) {
		const { connection, goodbye, code, isTv } = state;
		if (connection !== "closed" || !changed(state, before, "connection", "goodbye")) return;
		closeAllDialogs();
		write($("p", root), goodbye?.message ?? "");
		const codeBox = $("#code-box", root);
		codeBox.hidden = goodbye?.reason !== "server.no_such_table";
		prefillCodeBox(codeBox, code, isTv);
		root.hidden = false;
	},
});

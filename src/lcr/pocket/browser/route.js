// The one address, and going from the front page to a table without starting Python again.
import { $, write } from "../../page/lib/dom.js";
import { say } from "../../page/lib/words.js";

/** @param {string} code */
export const addressOf = (code) => `?table=${code}`;

/** @param {string} address */
export const codeIn = (address) => new URL(address).searchParams.get("table");

/** Back and Forward start the page afresh. */
export const followHistory = () => addEventListener("popstate", () => location.reload());

/** Writing a new document ends every listener of the old, and leaves the worker running. */
export function showTable() {
	document.open();
	document.write(TABLE_PAGE);
	document.close();
	$("script").onerror = () => write($("#offline"), say("pocket.not_loaded"));
	followHistory();
}

/** @param {string} address */
export function goToTable(address) {
	history.pushState(null, "", address);
	showTable();
	Object.assign($("h1"), { tabIndex: -1 }).focus(); // or a screen reader would notice nothing
}

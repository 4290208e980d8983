// Navigation. The pocket edition is a single HTML file, and `?table=CODE` in its URL selects a
// table. Opening a table rewrites the document instead of loading a new one, because a new page
// would have to start Python again.
import { $ } from "../../page/lib/dom.js";

/** Returns the URL of a table, relative to the front page. @param {string} code */
export const addressOf = (code) => `?table=${code}`;

/** Returns the table's code in a URL, or null for the front page. @param {string} address */
export const codeIn = (address) => new URL(address).searchParams.get("table");

/** Back and Forward only change the URL, so a reload is needed to show the page that it names. */
export const reloadOnBackOrForward = () => addEventListener("popstate", () => location.reload());

/** Replaces the front page with the table's page, through the functions that check.js defines. */
export function showTable() {
	writePage(TABLE_PAGE);
	awaitFiles(document.querySelectorAll("[rel=stylesheet], script"));
	reloadOnBackOrForward();
}

/** Shows a table's page, and adds it to the browser's history. @param {string} address */
export function goToTable(address) {
	history.pushState(null, "", address);
	showTable();
	// No page has been loaded, so a screen reader announces nothing unless the focus moves.
	Object.assign($("h1", document), { tabIndex: -1 }).focus();
}

/** Makes the links in the front page's list of tables use `goToTable`. A click with a modifier key
 * is left to the browser, which opens a new tab or window. */
export function interceptTableLinks() {
	$("#recent", document).addEventListener("click", (event) => {
		const link = /** @type {Element} */ (event.target).closest("a");
		if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
		event.preventDefault();
		goToTable(link.href);
	});
}

// A list in a dialog that is fetched a page at a time, the latest first.
import { backend } from "../lib/backend.js";
import { openDialog } from "../lib/dialogs.js";
import { $, fill } from "../lib/dom.js";

/** Returns a function that opens the dialog afresh.
 * @template {{before: number}} Page
 * @param {App} app @param {HTMLDialogElement} dialog @param {"history" | "record"} what
 * @param {(page: Page) => HTMLElement[]} draw Gives the page's lines. */
export function createPager({ warn }, dialog, what, draw) {
	const [list, earlier] = [$("ol", dialog), $(".earlier", dialog)];
	let asked = 0;

	/** Only the latest answer counts, so no page is ever added twice. @param {number} [before] */
	async function add(before) {
		const mine = ++asked;
		try {
			const page = /** @type {Page} */ (await backend.read(what, before));
			if (mine !== asked) return;
			list.append(...draw(page));
			earlier.hidden = !page.before;
			earlier.onclick = () => add(page.before);
		} catch (error) {
			warn(/** @type {Error} */ (error).message);
		}
	}

	return () => {
		fill(list);
		earlier.hidden = true;
		openDialog(dialog);
		add();
	};
}

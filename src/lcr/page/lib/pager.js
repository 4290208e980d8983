// A list that is fetched one page at a time, newest entries first. A button adds the next page.
import { backend } from "./backend.js";
import { fill } from "./dom.js";

/**
 * Returns a function that empties the list and fetches its newest page.
 * @template {{before: number}} Page
 * @param {object} pager
 * @param {"history" | "record"} pager.source Which of the table's lists to fetch.
 * @param {HTMLElement} pager.list
 * @param {HTMLElement} pager.earlier The button that adds the next page of older entries.
 * @param {(page: Page) => HTMLElement[]} pager.makeItems Turns a fetched page into list items.
 * @param {(message: string) => void} pager.warn Shows the error if a fetch fails.
 */
export function createPager({ source, list, earlier, makeItems, warn }) {
	let latestFetch = 0;

	/**
	 * A response is ignored if another fetch has started since. Otherwise two quick presses of the
	 * button would add the same page twice.
	 * @param {number} [before]
	 */
	async function addPage(before) {
		const thisFetch = ++latestFetch;
		try {
			const page = /** @type {Page} */ (await backend.read(source, before));
			if (thisFetch !== latestFetch) return;
			list.append(...makeItems(page));
			earlier.hidden = !page.before;
			earlier.onclick = () => addPage(page.before);
		} catch (error) {
			warn(/** @type {Error} */ (error).message);
		}
	}

	return () => {
		fill(list);
		earlier.hidden = true;
		addPage();
	};
}

// A horizontal bar chart, as a list with one labelled bar in each item.
import { fill, make } from "../../lib/dom.js";

/**
 * The bar with the largest `share` fills the list's width, and the others are scaled to match.
 * @param {HTMLElement} root
 * @param {{name: string, shown: string, share: number, best?: boolean}[]} bars
 */
export function drawBars(root, bars) {
	const longest = Math.max(...bars.map((bar) => bar.share));
	const items = bars.map(({ name, shown, share, best }) => {
		const item = make("li", "", make("span", "", name), make("b", "", shown));
		item.classList.toggle("best", Boolean(best));
		item.style.setProperty("--share", `${(100 * share) / longest}%`);
		return item;
	});
	fill(root, ...items);
}

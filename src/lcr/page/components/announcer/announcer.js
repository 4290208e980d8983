// The live region: an invisible element whose text a screen reader reads out whenever it changes.
import { fill, make } from "../../lib/dom.js";

/** @param {HTMLElement} root */
export function createAnnouncer(root) {
	let latestNews = "";

	/**
	 * The words go into a new element each time, so that they are read out even if they are the
	 * same as the last ones.
	 * @param {string} words
	 */
	const announce = (words) => fill(root, make("span", "", words));

	return {
		announce,
		/**
		 * Announce what has happened in the game, and remember it for the Repeat button.
		 * @param {string} words
		 */
		announceNews(words) {
			latestNews = words;
			announce(words);
		},
		latestNews: () => latestNews,
	};
}

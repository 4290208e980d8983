// The list of an evening's awards, such as "Most generous to the pot". The result, the show and a
// TV's board each have one.
import { backend } from "../../lib/backend.js";
import { fill, make } from "../../lib/dom.js";

const MEDALS = { comeback: "🚀", back_in: "🔁", pot: "🍯" };

/** @param {HTMLElement} root @returns {Component} */
export const createAwards = (root) => ({
	draw({ awards }, before) {
		if (awards === before.awards) return;
		fill(root, ...awards.map(({ kind, said }) => make("li", "", `${MEDALS[kind]} ${said}`)));
	},
});

/**
 * Fetch the awards into the store when the evening ends, and again if a player is renamed after
 * that. If a fetch fails, the next change of state tries again.
 * @param {Store} store
 */
export function keepAwardsLoaded(store) {
	let asked = "";
	store.subscribe(async ({ table, step }) => {
		const wanted = table?.over ? JSON.stringify([step, table.standings]) : "";
		if (wanted === asked) return;
		asked = wanted;
		const answer = wanted && (await backend.read("awards").catch(() => null));
		if (wanted !== asked) return;
		if (!answer) asked = "";
		else store.dispatch({ type: "awards", .../** @type {Replies.Awards} */ (answer) });
	});
}

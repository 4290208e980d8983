// The front page's list of tables: those that this device has visited and, for the computer's
// owner, every other one too.
import { backend } from "../../lib/backend.js";
import { $, $$, make, whileBusy, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { aboutVisit, isFamilys, titleOf } from "../../lib/visits.js";
import { say } from "../../lib/words.js";

/** @typedef {(code: string, name: string, link: Replies.HostLink) => void} OpenHostLink */

/** @param {HTMLElement} root @param {{openHostLink: OpenHostLink}} others */
export async function createRecent(root, { openHostLink }) {
	const [list, folded] = $$("ul", root);
	/** @param {Error} error */
	function showError({ message }) {
		root.hidden = false;
		explain(list, message);
	}

	// The link that the game opens ends in "#owner=KEY". The key must not stay in the history.
	const key = /^#owner=(.+)/.exec(location.hash)?.[1];
	if (key) history.replaceState(null, "", location.pathname + location.search);
	const owned = (await backend.owner?.tables(key).catch((error) => key && showError(error))) || [];
	const visits = (await backend.visits()).filter((v) => !owned.some(({ code }) => code === v.code));

	/** @param {Visit} table */
	function makeOwned(table) {
		const button = make("button", "", say("page.host_it"));
		button.setAttribute("aria-label", say("page.host_table", { name: titleOf(table) }));
		const open = async () => {
			const link = await backend.owner?.hostLink(table.code);
			if (link) openHostLink(table.code, titleOf(table), link);
		};
		button.onclick = () => whileBusy(button, open).catch(({ message }) => explain(button, message));
		return make("li", "", makeLink(table), button);
	}

	// Empty tables and games against bots are folded away, unless one is the latest table of all.
	[...owned, ...visits].forEach((table, n) => {
		const isShown = isFamilys(table) || (n === 0 && table.players?.length);
		(isShown ? list : folded).append(n < owned.length ? makeOwned(table) : makeVisit(table));
		root.hidden = false;
	});
	$("details", root).hidden = !folded.children.length;
}

/** @param {Visit} visit */
function makeLink(visit) {
	const link = make(
		"a",
		"",
		make("b", "", titleOf(visit)),
		" ",
		make("small", "", aboutVisit(visit)),
	);
	link.setAttribute("href", backend.addressOf(visit.code));
	return link;
}

/** @param {Visit} visit */
function makeVisit(visit) {
	const { noteVisit, forgetVisit } = backend;
	if (!forgetVisit) return make("li", "", makeLink(visit));
	// A removed table's row stays, struck through, until the page is next loaded. So a mistake can be
	// undone with one tap, and the next row does not slide under the user's finger.
	const forget = make("button", "icon");
	const row = make("li", "", makeLink(visit), forget);
	/** @param {boolean} forgotten */
	const draw = (forgotten) => {
		row.classList.toggle("forgotten", forgotten);
		write(forget, forgotten ? "↶" : "✕");
		forget.setAttribute(
			"aria-label",
			say(forgotten ? "page.keep_table" : "page.forget_table", { name: titleOf(visit) }),
		);
		forget.onclick = () => {
			if (forgotten) noteVisit(visit.code, visit);
			else forgetVisit(visit.code);
			draw(!forgotten);
		};
	};
	draw(false);
	return row;
}

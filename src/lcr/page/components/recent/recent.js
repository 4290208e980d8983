// The front page's list of tables: those that this device has visited and, for the computer's
// owner, every other one too.
import { backend } from "../../lib/backend.js";
import { $, make, whileBusy, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { day, isolate, say } from "../../lib/words.js";

/** How many of a table's players are named before "and 3 more". */
const NAMED = 4;

/** @typedef {(code: string, name: string, link: Replies.HostLink) => void} OpenHostLink */

/** @param {HTMLElement} root @param {{openHostLink: OpenHostLink}} others */
export async function createRecent(root, { openHostLink }) {
	const list = $("ul", root);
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

	for (const table of owned) {
		const button = make("button", "", say("page.host_it"));
		button.setAttribute("aria-label", say("page.host_table", { name: titleOf(table) }));
		const open = async () => {
			const link = await backend.owner?.hostLink(table.code);
			if (link) openHostLink(table.code, titleOf(table), link);
		};
		button.onclick = () => whileBusy(button, open).catch(showError);
		list.append(make("li", "", makeLink(table), button));
	}
	list.append(...visits.map(makeVisit));
	if (list.children.length) root.hidden = false;
}

/** @param {Visit} visit */
const titleOf = ({ name, code }) => name || backend.titleOf(code);

/** @param {Visit} visit */
function makeLink(visit) {
	const { code, at, players = [] } = visit;
	const named = players.slice(0, NAMED).map(isolate).join(", ");
	const more = players.length - NAMED;
	const who = more > 0 ? say("page.and_more", { players: named, count: more }) : named;
	const about = [at && day(at / 1000), who].filter(Boolean).join(" · ");
	const link = make("a", "", make("b", "", titleOf(visit)), " ", make("small", "", about));
	link.setAttribute("href", backend.addressOf(code));
	return link;
}

/** @param {Visit} visit */
function makeVisit(visit) {
	const { noteVisit } = backend;
	if (!noteVisit) return make("li", "", makeLink(visit));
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
			noteVisit(visit.code, forgotten ? visit : null);
			draw(!forgotten);
		};
	};
	draw(false);
	return row;
}

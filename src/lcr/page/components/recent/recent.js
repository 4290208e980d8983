// The front page's list of the tables that this device has visited.
import { backend } from "../../lib/backend.js";
import { $, make, write } from "../../lib/dom.js";
import { day, isolate, say } from "../../lib/words.js";

/** How many of a table's players are named before "and 3 more". */
const NAMED = 4;

/** @param {HTMLElement} root */
export async function createRecent(root) {
	const visits = await backend.visits();
	$("ul", root).append(...visits.map(makeVisit));
	root.hidden = !visits.length;
}

/** @param {Visit} visit */
function makeVisit({ code, at, name, players = [] }) {
	const title = name || backend.titleOf(code);
	const named = players.slice(0, NAMED).map(isolate).join(", ");
	const more = players.length - NAMED;
	const who = more > 0 ? say("page.and_more", { players: named, count: more }) : named;
	const about = [day(at / 1000), who].filter(Boolean).join(" · ");
	const link = make("a", "", make("b", "", title), " ", make("small", "", about));
	link.setAttribute("href", backend.addressOf(code));
	const { noteVisit } = backend;
	if (!noteVisit) return make("li", "", link);
	// A removed table's row stays, struck through, until the page is next loaded. So a mistake can be
	// undone with one tap, and the next row does not slide under the user's finger.
	const forget = make("button", "icon");
	const row = make("li", "", link, forget);
	/** @param {boolean} forgotten */
	const draw = (forgotten) => {
		row.classList.toggle("forgotten", forgotten);
		write(forget, forgotten ? "↶" : "✕");
		forget.setAttribute(
			"aria-label",
			say(forgotten ? "page.keep_table" : "page.forget_table", { name: title }),
		);
		forget.onclick = () => {
			noteVisit(code, forgotten ? { at, name, players } : null);
			draw(!forgotten);
		};
	};
	draw(false);
	return row;
}

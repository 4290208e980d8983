// The front page: open a table, or find one.
import { createHowToPlay } from "../components/how-to-play.js";
import { offerLanguages } from "../components/language.js";
import { explain } from "../components/reasons.js";
import { backend } from "../lib/backend.js";
import { $, make, write } from "../lib/dom.js";
import { listenForInput } from "../lib/input.js";
import { day, isolate, say } from "../lib/words.js";

const NAMED = 4;

let opening = false;

/** @param {string} hash What the table's page should do on arrival. */
async function openTable(hash) {
	if (opening) return;
	opening = true;
	try {
		await backend.open(hash);
	} catch (error) {
		opening = false;
		explain($("#solo"), /** @type {Error} */ (error).message);
	}
}

$("#open").onclick = () => openTable("");
$("#solo").onclick = () => openTable("#bots");
// The Back button can bring this page back as it was left.
addEventListener("pageshow", () => {
	opening = false;
});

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
	// The row stays until the next visit, so a slip is one tap from mended and nothing moves.
	const forget = make("button", "round");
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

const recent = $("#recent");
backend.visits().then((visits) => {
	$("ul", recent).append(...visits.map(makeVisit));
	recent.hidden = !visits.length;
});
createHowToPlay();
offerLanguages();
listenForInput();

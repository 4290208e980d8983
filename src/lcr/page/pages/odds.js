// The odds page: choose a table, and see each seat's chance.

import { offerLanguages } from "../components/language.js";
import { checkNumber, explain } from "../components/reasons.js";
import { createRing } from "../components/ring.js";
import { $, fill, make, showField } from "../lib/dom.js";
import { fetchJson } from "../lib/http.js";
import { listenForInput } from "../lib/input.js";
import { say } from "../lib/words.js";

const BETWEEN_KEYS_MS = 150;
const SLOW_MS = 700;

/** @type {HTMLFormElement} */
const form = $("#question");
const numbers = [form.players, form.chips];
const drawRing = createRing();
let [asking, answered, timer] = [false, "", 0];

/** The form as a query, or nothing while a number in it is wrong. */
function question() {
	const { wild, three_wilds, dot_to_win } = form;
	if (numbers.some(checkNumber)) return "";
	const query = new URLSearchParams();
	for (const field of numbers) query.set(field.name, String(field.valueAsNumber));
	for (const box of [wild, dot_to_win]) if (box.checked) query.set(box.name, "true");
	if (wild.checked) query.set(three_wilds.name, three_wilds.value);
	return String(query);
}

function readAddress() {
	for (const [name, typed] of new URLSearchParams(location.search)) {
		const [field, value] = [form.elements.namedItem(name), typed.trim().toLowerCase()];
		if (field instanceof HTMLSelectElement) {
			field.value = value;
			field.selectedIndex = Math.max(0, field.selectedIndex);
			form.wild.checked ||= field.selectedIndex > 0;
		} else if (field instanceof HTMLInputElement) {
			if (field.type === "checkbox") field.checked = value === "true" || value === "1";
			else field.value = value;
		}
	}
}

/** A 1 may be on its way to 12, so a wrong number gets longer before it is explained. */
function follow() {
	showField(form.three_wilds, form.wild.checked);
	document.body.classList.toggle("stale", question() !== answered);
	clearTimeout(timer);
	timer = setTimeout(ask, question() ? BETWEEN_KEYS_MS : SLOW_MS);
}

/** One question at a time: whatever changes meanwhile is asked next. */
async function ask() {
	for (const field of numbers) explain(field, checkNumber(field));
	const asked = question();
	if (!asked) return drawOnly();
	history.replaceState(null, "", `?${asked}`);
	if (asking || asked === answered) return;
	asking = true;
	const slow = setTimeout(() => drawOnly(say("page.working_it_out")), SLOW_MS);
	const report = await fetchJson(`/odds.json?${asked}`).catch((error) => error);
	clearTimeout(slow);
	asking = false;
	if (question() !== asked) follow();
	else if (report instanceof Error) drawOnly(report.message);
	else draw(report, asked);
}

/** Take the last answer away, since it is not for the table in the form. @param {...string} lines */
function drawOnly(...lines) {
	const nothing = { question: "", win: [], shown: [], no_winner: 0, nobody: "", best: [] };
	draw({ ...nothing, lines, histogram: [] }, "");
}

/** @param {Omit<Replies.Report, "type">} report @param {string} asked */
function draw({ question, win, shown, no_winner, nobody, best, lines, histogram }, asked) {
	answered = asked;
	document.body.classList.remove("stale");
	const heading = question ? [make("h2", "", question)] : [];
	fill($("#answer"), ...heading, ...lines.map((line) => make("p", "", line)));
	const seats = shown.map((label, seat) => ({
		name: String(seat),
		label,
		look: seat,
		symbol: String(seat + 1),
		up: best.includes(seat) && best.length < shown.length,
	}));
	drawRing(seats, 0);
	const chances = seats.map(({ label, up }, seat) => ({
		name: say(up && best.length === 1 ? "page.best_of_seats" : "page.seat", { seat: seat + 1 }),
		shown: label,
		share: win[seat],
		best: up,
	}));
	const none = nobody ? [{ name: say("label.nobody"), shown: nobody, share: no_winner }] : [];
	drawBars($("#bars"), [...chances, ...none]);
	const lengths = histogram.map((bar) => ({ ...bar, name: bar.rolls }));
	drawBars($("#lengths"), lengths);
}

/** @param {HTMLElement} list @param {{name: string, shown: string, share: number, best?: boolean}[]} bars */
function drawBars(list, bars) {
	const longest = Math.max(...bars.map((bar) => bar.share));
	const items = bars.map(({ name, shown, share, best }) => {
		const item = make("li", best ? "best" : "", make("span", "", name), make("b", "", shown));
		item.style.setProperty("--share", `${(100 * share) / longest}%`);
		return item;
	});
	fill(list, ...items);
	/** @type {HTMLElement} */ (list.parentElement).hidden = !bars.length;
}

listenForInput();
offerLanguages();
readAddress();
form.oninput = form.onchange = follow;
form.onsubmit = (event) => event.preventDefault();
addEventListener("online", ask);
follow();
ask();

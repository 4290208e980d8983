// The odds page. The user describes a table in a form, and sees each seat's chance of winning. The
// form's values are kept in the address, so that an answer can be bookmarked or shared.
import { drawBars } from "../components/bars/bars.js";
import { createLanguage } from "../components/language/language.js";
import { createRing } from "../components/ring/ring.js";
import { $, $$, fill, make, setLengths } from "../lib/dom.js";
import { showDependentFields } from "../lib/fields.js";
import { fetchJson } from "../lib/http.js";
import { listenForInput } from "../lib/input.js";
import { checkNumber, explain } from "../lib/reasons.js";
import { say } from "../lib/words.js";

/** How long to wait for another key press before asking the server. */
const BETWEEN_KEYS_MS = 150;
/** How long to wait before showing an error about a number, or saying "Working it out". */
const SLOW_MS = 700;

const page = document.body;
/** @type {HTMLFormElement} */
const form = $("#question", page);
/** @type {[HTMLInputElement[], HTMLInputElement[], HTMLSelectElement[]]} */
const [numbers, checkboxes, lists] = [
	$$("[type=number]", form),
	$$("[type=checkbox]", form),
	$$("select", form),
];
const ring = createRing($(".ring", page), ({ lengths }) => setLengths($(".stage", page), lengths));
let [asking, answered, timer] = [false, "", 0];

/** The form's values as a query string, or "" while one of its numbers is invalid. */
function question() {
	if (numbers.some(checkNumber)) return "";
	const query = new URLSearchParams();
	for (const field of numbers) query.set(field.name, String(field.valueAsNumber));
	for (const box of checkboxes) if (box.checked) query.set(box.name, "true");
	for (const { name, value, dataset } of lists) {
		if (!dataset.needs || form[dataset.needs].checked) query.set(name, value);
	}
	return String(query);
}

/** Fill the form from the address, which someone may have typed by hand. */
function readAddress() {
	for (const [name, typed] of new URLSearchParams(location.search)) {
		const [field, value] = [form.elements.namedItem(name), typed.trim().toLowerCase()];
		if (field instanceof HTMLSelectElement) {
			field.value = value;
			field.selectedIndex = Math.max(0, field.selectedIndex);
			// A choice such as `three_wilds=win` also turns on the rule that it depends on.
			if (field.dataset.needs) form[field.dataset.needs].checked ||= field.selectedIndex > 0;
		} else if (field instanceof HTMLInputElement) {
			if (field.type === "checkbox") field.checked = value === "true" || value === "1";
			else field.value = value;
		}
	}
}

/**
 * Ask again shortly after the form changes. The delay is longer while a number is invalid, because
 * the user may still be typing it: "1" is too few players, but it may be the start of "12".
 */
function onFormChange() {
	showDependentFields(form, (name) => form[name].checked);
	page.classList.toggle("stale", question() !== answered);
	clearTimeout(timer);
	timer = setTimeout(ask, question() ? BETWEEN_KEYS_MS : SLOW_MS);
}

/**
 * Fetch the odds for the form's values. Only one request is sent at a time. If the form has changed
 * by the time its answer comes, the answer is dropped and the new values are asked about.
 */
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
	if (question() !== asked) onFormChange();
	else if (report instanceof Error) drawOnly(report.message);
	else draw(report, asked);
}

/**
 * Remove the last answer, which no longer matches the form, and show only these lines of text.
 * @param {...string} lines
 */
function drawOnly(...lines) {
	const nothing = { question: "", win: [], shown: [], no_winner: 0, nobody: "", best: [] };
	draw({ ...nothing, lines, histogram: [] }, "");
}

/** @param {Omit<Replies.Report, "type">} report @param {string} asked */
function draw({ question, win, shown, no_winner, nobody, best, lines, histogram }, asked) {
	answered = asked;
	page.classList.remove("stale");
	const heading = question ? [make("h2", "", question)] : [];
	fill($("#answer", page), ...heading, ...lines.map((line) => make("p", "", line)));
	const seats = shown.map((label, seat) => ({
		name: String(seat),
		label,
		look: seat,
		symbol: String(seat + 1),
		highlighted: best.includes(seat) && best.length < shown.length,
	}));
	ring.draw(seats);
	const chances = seats.map(({ label, highlighted }, seat) => ({
		name: say(highlighted && best.length === 1 ? "page.best_of_seats" : "page.seat", {
			seat: seat + 1,
		}),
		shown: label,
		share: win[seat],
		best: highlighted,
	}));
	const none = nobody ? [{ name: say("label.nobody"), shown: nobody, share: no_winner }] : [];
	drawChart($("#chances", page), [...chances, ...none]);
	const lengths = histogram.map((bar) => ({ ...bar, name: bar.rolls }));
	drawChart($("#lengths", page), lengths);
}

/** @param {HTMLElement} card @param {Parameters<typeof drawBars>[1]} bars */
function drawChart(card, bars) {
	drawBars($(".bars", card), bars);
	card.hidden = !bars.length;
}

listenForInput();
createLanguage($(".language", page));
readAddress();
form.oninput = form.onchange = onFormChange;
form.onsubmit = (event) => event.preventDefault();
addEventListener("online", ask);
onFormChange();
ask();

// The page's share of the catalogue, which the server writes into each page.
import { $ } from "./dom.js";

/** @type {{messages: Record<string, string | string[]>, forms: string, rightToLeft: string}} */
let words;
/** @type {RegExp} */
let rightToLeft;

function read() {
	words ??= JSON.parse(/** @type {HTMLTemplateElement} */ ($("#words")).content.textContent);
	return words;
}

/** A message with its facts filled in. The fact `count` picks a plural form.
 * @param {string} key @param {Record<string, string | number | null | undefined>} [facts] */
export function say(key, facts = {}) {
	const [message, count] = [read().messages[key], Number(facts.count)];
	const form = Number(words.forms[count < 100 ? count : 100 + (count % 100)]);
	const text = typeof message === "string" ? message : message[form];
	return text.replace(/\{(\w+)[^}]*\}/g, (_, fact) => isolate(String(facts[fact])));
}

/** As in the catalogue's own `isolate`. @param {string} text */
export function isolate(text) {
	rightToLeft ??= new RegExp(read().rightToLeft, "u");
	return rightToLeft.test(text) ? `\u2068${text}\u2069` : text;
}

/** Those of these sentences that there are, as one text. @param {...(string | false)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const language = () => document.documentElement.lang;

/** The page's language with the browser's region, if it has one, for dates and voices. */
export const locale = () =>
	navigator.languages.find((tag) => tag.startsWith(`${language()}-`)) ?? language();

/** @param {number} seconds Since 1970. */
export const day = (seconds) =>
	new Date(1000 * seconds).toLocaleDateString(locale(), { dateStyle: "medium" });

// Translated text for the scripts. The server writes the messages that they use, in the page's
// language, as JSON into the element #words.
import { $ } from "./dom.js";

/**
 * `forms` has one digit for each count from 0 to 199: the index of the plural form to use. Larger
 * counts follow the pattern of 100 to 199.
 * @type {{messages: Record<string, string | string[]>, forms: string, rightToLeft: string}}
 */
let words;
/** @type {RegExp} */
let rightToLeft;

function read() {
	words ??= JSON.parse(
		/** @type {HTMLTemplateElement} */ ($("#words", document)).content.textContent,
	);
	return words;
}

/**
 * The message for a key of the catalogue, with placeholders such as `{player}` filled in from
 * `facts`. The fact named `count` also selects the plural form.
 * @param {string} key
 * @param {Record<string, string | number | null | undefined>} [facts]
 */
export function say(key, facts = {}) {
	const [message, count] = [read().messages[key], Number(facts.count)];
	const form = Number(words.forms[count < 100 ? count : 100 + (count % 100)]);
	const text = typeof message === "string" ? message : message[form];
	return text.replace(/\{(\w+)[^}]*\}/g, (_, fact) => isolate(String(facts[fact])));
}

/**
 * Wrap right-to-left text, such as a Hebrew name, in Unicode isolation marks, so that it does not
 * reorder the sentence around it. The Python catalogue's `isolate` does the same.
 * @param {string} text
 */
export function isolate(text) {
	rightToLeft ??= new RegExp(read().rightToLeft, "u");
	return rightToLeft.test(text) ? `\u2068${text}\u2069` : text;
}

/**
 * Join sentences with spaces, skipping any that are empty or false.
 * @param {...(string | false)} parts
 */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const language = () => document.documentElement.lang;

/**
 * The locale for dates and speech. It is the page's language, with a region if the browser names
 * one for that language, as in "de-AT".
 */
export const locale = () =>
	navigator.languages.find((tag) => tag.startsWith(`${language()}-`)) ?? language();

/**
 * Format a Unix time as a date.
 * @param {number} seconds
 */
export const day = (seconds) =>
	new Date(1000 * seconds).toLocaleDateString(locale(), { dateStyle: "medium" });

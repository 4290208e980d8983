// The page's share of the catalogue, which the server writes into each page.
import { $ } from "./dom.js";

/** @type {ReturnType<typeof read> | undefined} */
let words;

/** @returns {{messages: Record<string, string | string[]>, forms: string}} */
function read() {
  return JSON.parse(/** @type {HTMLTemplateElement} */ ($("#words")).content.textContent);
}

/** A message with its facts filled in. The fact `count` picks a plural form.
 * @param {string} key @param {Record<string, string | number | null | undefined>} [facts] */
export function say(key, facts = {}) {
  words ??= read();
  const [message, count] = [words.messages[key], Number(facts.count)];
  const form = Number(words.forms[count < 100 ? count : 100 + (count % 100)]);
  const text = typeof message === "string" ? message : message[form];
  return text.replace(/\{(\w+)[^}]*\}/g, (_, fact) => String(facts[fact]));
}

/** Those of these sentences that there are, as one text. @param {...(string | false)} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {number} seconds Since 1970. */
export const day = (seconds) =>
  new Date(1000 * seconds).toLocaleDateString([], { dateStyle: "medium" });

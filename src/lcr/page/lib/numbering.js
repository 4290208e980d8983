// A numbering is three different digits: the numbers of an ordinary die that are L, C and R.

const COMMON = ["123", "456"];
/** "Other numbers" starts from this one, which the pickers then show and change. */
const ANOTHER = "132";

/**
 * The entry in the settings' list for this numbering. Null means dice with letters.
 * @param {string | null} numbering
 */
export const numberingChoice = (numbering) =>
	!numbering || COMMON.includes(numbering) ? numbering : "other";

/** @param {string | null} choice */
export const numberingFor = (choice) => (choice === "other" ? ANOTHER : choice);

/**
 * Change one digit. If another face has that number, the two swap, so the result is always valid.
 * @param {string} numbering
 * @param {number} place
 * @param {string} number
 */
export function withNumber(numbering, place, number) {
	const numbers = [...numbering].map((each) => (each === number ? numbering[place] : each));
	numbers[place] = number;
	return numbers.join("");
}

// The front page's form, which asks who is playing and what for. Both answers can be left out.
import { usualStakes } from "../../lib/coins.js";
import { $, $$, syncButtons } from "../../lib/dom.js";
import { keepPastedLines } from "../../lib/fields.js";
import { say } from "../../lib/words.js";

/**
 * @param {HTMLElement} root
 * @param {(task: Record<string, string>, control: HTMLElement) => void} openTable
 */
export function createNewTable(root, openTable) {
	/** @type {HTMLInputElement} */
	const names = $("#names", root);
	const stakes = ["", ...usualStakes()];
	let stake = "";

	/** @param {string} picked */
	function pick(picked) {
		stake = picked;
		$$(".row button", root).forEach((button, n) => {
			button.setAttribute("aria-pressed", String(stakes[n] === stake));
		});
	}

	const choices = stakes.map((each) => ({
		label: each || say("page.for_fun"),
		onPress: () => pick(each),
	}));
	for (const button of syncButtons($(".row", root), choices)) button.setAttribute("type", "button");
	pick("");
	keepPastedLines(names);
	// Enter only puts a phone's keyboard away, because that keyboard hides the second question.
	names.onkeydown = (event) => {
		if (event.key !== "Enter") return;
		event.preventDefault();
		$(".row button", root).focus();
	};
	root.onsubmit = (event) => {
		event.preventDefault();
		openTable({ names: names.value.trim(), stake }, $("#open", root));
	};
}

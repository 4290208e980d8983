// A panel in the middle of a TV's table. It shows the chart after a round, and the awards and
// payments after the evening. Other screens show those beside the table, but a TV cannot scroll,
// and the middle of its table is free at those times.
import { $ } from "../../lib/dom.js";
import { createAwards } from "../awards/awards.js";
import { createPayments } from "../payments/payments.js";
import { createStory } from "../story/story.js";

/** @param {HTMLElement} root @returns {Component} */
export function createBoard(root) {
	const storyRoot = $(".story", root);
	const children = [
		createStory(storyRoot),
		createAwards($(".awards", root)),
		createPayments($(".payments", root)),
	];
	return {
		draw(state, before) {
			for (const child of children) child.draw(state, before);
			root.hidden = storyRoot.hidden && !state.table.over;
		},
	};
}

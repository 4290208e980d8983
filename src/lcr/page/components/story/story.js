// The story of the last round: a chart with one line for each player, which shows how their chance
// of winning changed from roll to roll, and a caption from the server.
import { colourOf, symbolOf } from "../../lib/avatars.js";
import { $, fill, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { lookOf } from "../../state/selectors.js";

/** The edges of the plotting area, in the units of the SVG's viewBox. */
const PLOT = { left: 30, right: 308, top: 10, bottom: 114 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
function shape(tag, attributes, text = "") {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	element.textContent = text;
	return element;
}

/**
 * The story to show, or null. A story is dropped at the next move. A TV also drops it when the
 * evening ends, to make room for the payments.
 * @param {State} state
 */
function currentStory({ story, step, table, isTv }) {
	const current = story?.step === step && table.options.odds;
	return current && !(isTv && table.over) ? story : null;
}

/** @param {HTMLElement} root @returns {Component} */
export const createStory = (root) => ({
	draw(state, before) {
		const story = currentStory(state);
		root.hidden = !story;
		if (!story || story === currentStory(before)) return;
		fill($("svg", root), ...makeChart(state, story));
		write($("figcaption", root), story.lines.join(" "));
	},
});

/** @param {State} state @param {Replies.Story} story */
function makeChart(state, story) {
	const { rolls, chances, players, winner, turning_point: turn } = story;
	const last = rolls.length - 1;
	/** @param {number} point */
	const x = (point) => PLOT.left + ((PLOT.right - PLOT.left) * rolls[point]) / rolls[last];
	/** @param {number} chance */
	const y = (chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;

	const shapes = [0, 0.5, 1].flatMap((chance) => [
		shape("path", { d: `M${PLOT.left} ${y(chance)}H${PLOT.right}`, stroke: "#ffffff22" }),
		shape(
			"text",
			{ x: PLOT.left - 3, y: y(chance) + 3, "text-anchor": "end" },
			100 * chance + say("number.percent"),
		),
	]);
	shapes.push(shape("text", { x: PLOT.left, y: 127 }, say("page.chart_deal")));
	shapes.push(
		shape(
			"text",
			{ x: PLOT.right, y: 127, "text-anchor": "end" },
			say("page.chart_roll", { roll: rolls[last] }),
		),
	);
	if (turn !== null) {
		shapes.push(
			shape("path", {
				d: `M${x(turn)} ${PLOT.top}V${PLOT.bottom}`,
				stroke: "#fff",
				"stroke-dasharray": 3,
			}),
		);
	}
	const labels = [];
	for (const name of [...players.filter((each) => each !== winner), ...(winner ? [winner] : [])]) {
		const line = chances.map((point) => point[players.indexOf(name)]);
		const points = line.map((chance, point) => `${x(point)},${y(chance)}`).join(" ");
		const width = name === winner ? 3 : 1;
		shapes.push(
			shape("polyline", { points, stroke: colourOf(lookOf(state, name)), "stroke-width": width }),
		);
		// A player's animal marks the peak of their line, so that lines can be told apart without
		// colour. With more than six players, only the lines that reach 25% are marked.
		const best = Math.max(...line);
		if (players.length > 6 && best < 0.25) continue;
		const spot = { x: x(line.indexOf(best)), y: y(best) + 2, "text-anchor": "middle" };
		labels.push(shape("text", spot, symbolOf(lookOf(state, name))));
	}
	return [...shapes, ...labels];
}

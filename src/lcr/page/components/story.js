// The story of a round, as a line for each player's chance.
import { colourOf, symbolOf } from "../lib/avatars.js";
import { $, fill, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { lookOf } from "../state/selectors.js";

const PLOT = { left: 30, right: 308, top: 10, bottom: 114 };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} [text] */
function shape(tag, attributes, text = "") {
	const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	element.textContent = text;
	return element;
}

/** @param {State} state */
function currentStory({ story, step, table, isTv }) {
	const current = story?.step === step && table.options.odds;
	return current && !(isTv && table.over) ? story : null;
}

/** @type {Draw} */
export function drawStory(state, before) {
	const story = currentStory(state);
	$("#story").hidden = !story;
	// On a TV, this and the payments lie on the felt.
	$(".middle").classList.toggle("covered", state.isTv && (Boolean(story) || state.table.over));
	if (!story || story === currentStory(before)) return;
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
		// Each contender's animal marks their best moment, so that colour is not the only clue.
		const best = Math.max(...line);
		if (players.length > 6 && best < 0.25) continue;
		const spot = { x: x(line.indexOf(best)), y: y(best) + 2, "text-anchor": "middle" };
		labels.push(shape("text", spot, symbolOf(lookOf(state, name))));
	}
	fill($("#story svg"), ...shapes, ...labels);
	write($("#story figcaption"), story.lines.join(" "));
}

// Before and between rounds: who starts, and dealing.
import { $, choose, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { createFields } from "./fields.js";

/** @param {App} app @returns {Draw} */
export function createLobby(app) {
	const { store, send, warn } = app;
	/** @type {HTMLSelectElement} */
	const first = $("#first");
	const fields = createFields(app, [
		{
			control: first,
			inForce: ({ table }) => table.first,
			request: (name) => ({ type: "setfirst", name: name || null }),
		},
	]);
	$("#deal").onclick = async () => {
		const { table, step } = store.state;
		if (table.cannot_deal) warn(table.cannot_deal);
		else if (await fields.finish()) send({ type: "deal", step });
	};

	return (state) => {
		const { table, turn, you } = state;
		$("#next").hidden = Boolean(turn) || table.over;
		if ($("#next").hidden) return fields.draw(state);
		$("#open-tab").hidden = !table.has_tab;
		write($("#summary"), table.summary);
		drawForecast(state);
		const { starter, host } = table;
		const inTurn = starter
			? say("page.starter_in_turn", { player: starter })
			: say("page.draw_lots");
		choose(first, table.ring, inTurn);
		fields.draw(state);
		write($("#deal"), say(table.played ? "page.next_round" : "page.start"));
		$("#deal").setAttribute("aria-disabled", String(Boolean(table.cannot_deal)));
		const waiting = host
			? say("page.waiting_for_named_host", { host })
			: say("page.waiting_for_host");
		const player = table.first ?? starter;
		const starts = !you.host && player && say("page.will_start", { player });
		write($("#waiting"), sentences(table.cannot_deal ?? (!you.host && waiting), starts || ""));
	};
}

/** An old forecast keeps its room while the next is worked out, so that nothing below it jumps.
 * @param {State} state */
function drawForecast({ table, forecast }) {
	write($("#each-antes"), table.terms.stake ? table.ante : "");
	if (table.cannot_deal || !table.options.odds) write($("#forecast"), "");
	else if (forecast) write($("#forecast"), sentences(...forecast.lines));
	$("#forecast").style.visibility = forecast ? "" : "hidden";
}

// The card that is shown before each round. It sums up the rules, and lets the host choose who
// rolls first, start the round, or stop for the evening.
import { $, offer, setOptions, write } from "../../lib/dom.js";
import { createFields } from "../../lib/fields.js";
import { say, sentences } from "../../lib/words.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {Record<"openSettings" | "openBooks" | "offerToEnd", () => void> &
 *   {seatTyped: () => Promise<boolean>}} others
 */
export function createLobby(root, app, { openSettings, openBooks, offerToEnd, seatTyped }) {
	const { store, send, warn } = app;
	/** @type {HTMLSelectElement} */
	const first = $("#first", root);
	const [deal, waiting] = [$("#deal", root), $("#waiting", root)];
	const fields = createFields(app, [
		{
			control: first,
			current: ({ table }) => table.first,
			request: (name) => ({ type: "setfirst", name }),
		},
	]);

	$("#change-rules", root).onclick = openSettings;
	$("#open-tab", root).onclick = openBooks;
	$("#stop", root).onclick = offerToEnd;
	$("#third-is-a-bot", root).onclick = () => send({ type: "addbot" });
	$("#double-up", root).onclick = async () => {
		if ((await seatTyped()) && store.state.table.may_double_up) send({ type: "doubleup" });
	};
	deal.onclick = async () => {
		const { step } = store.state;
		if (!(await seatTyped())) return;
		const reason = whyNoDeal(store.state);
		if (reason) warn(reason);
		else if (await fields.finish()) send({ type: "deal", step });
	};

	/**
	 * While a new forecast is being computed, the old text is made invisible but keeps its space, so
	 * that the cards below it do not jump.
	 * @param {State} state
	 */
	function drawForecast({ table, forecast }) {
		const text = $("#forecast", root);
		if (table.cannot_deal || !table.options.odds) write(text, "");
		else if (forecast) write(text, sentences(...forecast.lines));
		text.style.visibility = forecast ? "" : "hidden";
	}

	/** @type {Draw} */
	function draw(state) {
		const { table, turn, you } = state;
		root.hidden = Boolean(turn) || table.over;
		if (root.hidden) return fields.draw(state);
		$("#open-tab", root).hidden = !table.has_tab;
		$("#only-two", root).hidden = !table.may_double_up;
		$("#third-is-a-bot", root).hidden = !table.may_add_bot;
		const paying = table.terms.stake && !table.terms.cash;
		offer(
			$("#stop", root),
			table.played > 0 && say(paying ? "page.stop_and_pay" : "page.stop_here"),
		);
		write($("#summary", root), table.summary);
		write($("#each-antes", root), table.terms.stake ? table.ante : "");
		drawForecast(state);
		const { starter, host } = table;
		const inTurn = starter
			? say("page.starter_in_turn", { player: starter })
			: say("page.draw_lots");
		setOptions(first, table.ring, inTurn);
		fields.draw(state);
		write(deal, say(table.played ? "page.next_round" : "page.start"));
		deal.setAttribute("aria-disabled", String(Boolean(table.cannot_deal)));
		const forHost = host
			? say("page.waiting_for_named_host", { host })
			: say("page.waiting_for_host");
		const player = table.first ?? starter;
		const starts = !you.host && player && say("page.will_start", { player });
		const scoring = table.terms.score_only && (whyNoDeal(state) ?? say("page.keeping_score"));
		const dealing = sentences(whyNoDeal(state) ?? (!you.host && forHost), starts || "");
		write(waiting, scoring || dealing);
	}

	return { draw, focus: () => waiting.focus({ preventScroll: true }) };
}

/**
 * Why no round can start, or null. The host is not told to wait, because the host can add players.
 * @param {State} state
 */
function whyNoDeal({ table, you }) {
	const count = table.players_missing;
	return you.host && count ? say("page.players_needed", { count }) : table.cannot_deal;
}

// Choosing whom a wild takes from.
import { dress } from "../lib/avatars.js";
import { $, keep, make, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { chipsOf, isChoosing, lookOf } from "../state/selectors.js";
import { picksLeft } from "./announcer.js";

/** @param {App} app @returns {Draw} */
export function createWild({ store, send, move }) {
	const panel = $("#wild");
	/** @param {string} target */
	const take = (target) => move({ type: "take", step: store.state.step, target });

	/** @param {string} target */
	function makeTarget(target) {
		const avatar = make("span", "avatar");
		avatar.setAttribute("aria-hidden", "true");
		dress(avatar, lookOf(store.state, target));
		const label = make("span", "", make("bdi", "", target), " ", make("small"));
		const button = make("button", "", avatar, label);
		button.onclick = () => take(target);
		return button;
	}

	$("#hint").onclick = () => send({ type: "hint" });
	$(".seats").onclick = (event) => {
		const seat = /** @type {Element} */ (event.target).closest(".target");
		if (seat instanceof HTMLElement && !panel.hidden) take(seat.dataset.key ?? "");
	};

	return (state) => {
		const { turn, table } = state;
		if (!turn) return;
		panel.hidden = !isChoosing(state);
		const advice = state.advice?.step === state.step ? state.advice : null;
		if (panel.hidden) return;
		const task = !advice && say("page.choose_target", { player: turn.player });
		write($("#choose"), sentences(picksLeft(turn), task));
		write($("#advice"), advice?.said ?? "");
		$("#hint").hidden = !table.options.odds;
		const buttons = keep($(".targets", panel), turn.targets, makeTarget);
		turn.targets.forEach((target, n) => {
			const chips = say("count.chips", { count: chipsOf(state, target) ?? 0 });
			write($("small", buttons[n]), advice ? `${chips} → ${advice.chances[target]}` : chips);
		});
	};
}

// After a wild is rolled, this panel offers a button for each player from whom it can take a chip.
import { drawAvatar } from "../../lib/avatars.js";
import { $, make, syncChildren, write } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { picksLeft } from "../../state/phrases.js";
import { chipsOf, isChildsTurn, isChoosing, lookOf } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app */
export function createWild(root, { store, send, move, announce }) {
	/**
	 * Take a chip from this player, if this device is choosing. A tap on a seat also calls this.
	 * @param {string} target
	 */
	function takeFrom(target) {
		if (isChoosing(store.state)) move({ type: "take", step: store.state.step, target });
	}

	/** @param {string} target */
	function makeTarget(target) {
		const avatar = make("span", "avatar");
		avatar.setAttribute("aria-hidden", "true");
		drawAvatar(avatar, lookOf(store.state, target));
		const label = make("span", "", make("bdi", "", target), " ", make("small"));
		const button = make("button", "", avatar, label);
		button.onclick = () => takeFrom(target);
		return button;
	}

	$("#hint", root).onclick = () => send({ type: "hint" });
	store.subscribe(({ advice }, before) => {
		if (advice && advice !== before.advice) announce(advice.said);
	});

	/** @type {Draw} */
	function draw(state) {
		const { turn, table } = state;
		root.hidden = !isChoosing(state);
		if (!turn || root.hidden) return;
		const advice = state.advice?.step === state.step ? state.advice : null;
		const task = !advice && say("page.choose_target", { player: turn.player });
		write($("#choose", root), sentences(picksLeft(turn), task));
		write($("#advice", root), advice?.said ?? "");
		$("#hint", root).hidden = !table.options.odds || isChildsTurn(state);
		const buttons = syncChildren($(".targets", root), turn.targets, makeTarget);
		turn.targets.forEach((target, n) => {
			const chips = say("count.chips", { count: chipsOf(state, target) ?? 0 });
			write($("small", buttons[n]), advice ? `${chips} → ${advice.chances[target]}` : chips);
		});
	}

	return { draw, takeFrom, focusFirstTarget: () => $(".targets button", root).focus() };
}

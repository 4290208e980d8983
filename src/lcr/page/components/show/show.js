// The show: full-screen cards that present a round's winner and prize, and then the evening's
// champion and awards. Screen readers skip it, because the result card says the same.
import { $, write } from "../../lib/dom.js";
import { skipsMotion } from "../../lib/motion.js";
import { DOUBLE_TAP_MS } from "../../lib/taps.js";
import { say } from "../../lib/words.js";
import { resultEmoji } from "../../state/phrases.js";
import { createAwards } from "../awards/awards.js";

const SHOWN_MS = { round: 4000, evening: 9000 };

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{celebrate: () => void}} others
 * @returns {Component}
 */
export function createShow(root, { store }, { celebrate }) {
	const awards = createAwards($(".awards", root));
	let [timer, shownAt] = [0, 0];
	const nextCard = () => store.state.show.length && store.dispatch({ type: "shown" });
	// A press just after a card appears is probably the second half of a double tap on Roll, so it
	// does not dismiss the card.
	const onPress = () => performance.now() - shownAt > 2 * DOUBLE_TAP_MS && nextCard();
	root.onclick = onPress;
	addEventListener("keydown", ({ key }) => {
		// Tab dismisses both cards (one here and one below), or they would hide the focused control.
		if (key === "Tab") nextCard();
		if (key === "Enter" || key === " ") onPress();
		else nextCard();
	});

	/**
	 * The last card fades out and does not vanish at once. It still catches taps while it fades, so
	 * a tap that was meant to dismiss it cannot press a button behind it.
	 */
	function onTimeUp() {
		const { show: cards } = store.state;
		if (cards[1]) return nextCard();
		const fading = root.animate({ opacity: [1, 0] }, DOUBLE_TAP_MS);
		fading.onfinish = () => cards === store.state.show && nextCard();
	}

	function popUpLines() {
		[...root.children].forEach((line, n) => {
			const timing = { duration: 450, delay: 200 * n, easing: "ease-out" };
			line.animate({ transform: ["scale(0)", "scale(1)"] }, { ...timing, fill: "backwards" });
		});
	}

	/** @type {Draw} */
	function draw(state, before) {
		const { table } = state;
		awards.draw(state, before);
		if (state.show === before.show) return;
		const [card] = state.show;
		clearTimeout(timer);
		root.hidden = !card;
		if (!card) return;
		shownAt = performance.now();
		timer = setTimeout(onTimeUp, SHOWN_MS[card] / (table.options.pace === "automatic" ? 2 : 1));
		const isRound = card === "round";
		const player = isRound ? table.winner : table.champion;
		const heading = player ? say("page.banner_wins", { player }) : table.result;
		root.classList.toggle("evening", !isRound);
		write($("span", root), resultEmoji(state, player, !isRound));
		write($("b", root), isRound ? heading : table.verdict);
		write($("strong", root), isRound && player ? table.prize : "");
		if (player) celebrate();
		if (player && !skipsMotion()) popUpLines();
	}

	return { draw };
}

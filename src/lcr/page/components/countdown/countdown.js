// The bar under the controls that shrinks as the time for a turn runs out.
import { skipsMotion } from "../../lib/motion.js";

/** @param {HTMLElement} root */
export const createCountdown = (root) => ({
	/**
	 * Start the bar again for a new turn. It stays empty unless the turn has a time limit that is
	 * longer than the usual pause between automatic moves.
	 * @param {State} state
	 * @param {number} spent The seconds of the server's wait that slow dice have already used up.
	 * @param {(player: string) => void} remind Called if the time runs out with real dice. The server
	 *   cannot roll those for a player, so the timer can only remind them.
	 */
	restart({ turn, table: { options, terms, beat } }, spent, remind) {
		for (const running of root.getAnimations()) running.cancel();
		const seconds = terms.real_dice ? options.timer : (turn?.wait ?? 0) - spent;
		if (!turn || seconds <= beat) return;
		const shrinking = root.animate(
			{ transform: ["scaleX(1)", "scaleX(0)"] },
			{ duration: 1000 * seconds, easing: skipsMotion() ? "steps(5)" : "linear" },
		);
		if (terms.real_dice) shrinking.onfinish = () => remind(turn.player);
	},
});

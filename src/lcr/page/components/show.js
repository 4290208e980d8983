// The winner and the prize fill the screen, then the champion and the awards. It is all in the
// result too, which is what a screen reader goes by.
import { symbolOf } from "../lib/avatars.js";
import { backend } from "../lib/backend.js";
import { $, fill, make, write } from "../lib/dom.js";
import { DOUBLE_TAP_MS } from "../lib/taps.js";
import { say } from "../lib/words.js";
import { lookOf } from "../state/selectors.js";
import { celebrate } from "./motion.js";

const SHOWN_MS = { round: 4000, evening: 9000 };
const MEDALS = { comeback: "🚀", back_in: "🔁", pot: "🍯" };

/** @param {App} app @returns {Draw} */
export function createShow({ store }) {
	const show = $("#show");
	let [timer, since, asked] = [0, 0, ""];
	const goOn = () => store.state.show.length && store.dispatch({ type: "shown" });
	// The second tap of the last roll is no wish to go on.
	const skip = () => performance.now() - since > 2 * DOUBLE_TAP_MS && goOn();
	show.onclick = skip;
	addEventListener("keydown", ({ key }) => {
		if (key === "Tab") goOn(); // past both cards, since the focus must be seen
		if (key === "Enter" || key === " ") skip();
		else goOn();
	});

	/** A tap that was on its way when the last card's time ran out must not press what is behind. */
	function leave() {
		const { show: cards } = store.state;
		if (cards[1]) return goOn();
		const fading = show.animate({ opacity: [1, 0] }, DOUBLE_TAP_MS);
		fading.onfinish = () => cards === store.state.show && goOn();
	}

	/** Once for each ending and set of names. After a failure, the next drawing tries again.
	 * @param {State} state */
	async function fetchAwards({ table, step }) {
		const wanted = table.over ? JSON.stringify([step, table.standings]) : "";
		if (wanted === asked) return;
		asked = wanted;
		const answer = wanted && (await backend.read("awards").catch(() => null));
		if (wanted !== asked) return;
		if (!answer) asked = "";
		else store.dispatch({ type: "awards", .../** @type {Replies.Awards} */ (answer) });
	}

	return (state, before) => {
		const { table, awards } = state;
		fetchAwards(state);
		for (const list of awards === before.awards ? [] : document.querySelectorAll(".awards")) {
			fill(list, ...awards.map(({ kind, said }) => make("li", "", `${MEDALS[kind]} ${said}`)));
		}
		if (state.show === before.show) return;
		const [card] = state.show;
		clearTimeout(timer);
		show.hidden = !card;
		if (!card) return;
		since = performance.now();
		timer = setTimeout(leave, SHOWN_MS[card] / (table.options.pace === "automatic" ? 2 : 1));
		const isRound = card === "round";
		const player = isRound ? table.winner : table.champion;
		const heading = player ? say("page.banner_wins", { player }) : table.result;
		show.classList.toggle("evening", !isRound);
		write($("span", show), emblem(state, player, !isRound));
		write($("b", show), isRound ? heading : table.verdict);
		write($("strong", show), isRound && player ? table.prize : "");
		if (player) celebrate([...show.children]);
	};
}

/** @param {State} state @param {string | null} victor @param {boolean} ofEvening */
export const emblem = (state, victor, ofEvening) =>
	victor ? (ofEvening ? "🏆" : "👑") + symbolOf(lookOf(state, victor)) : "🤝";

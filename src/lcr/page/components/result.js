// After a round or an evening: how it ended, and who pays whom.
import { $, keep, make, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { myPayments, seatOf } from "../state/selectors.js";
import { prizeInWords } from "./announcer.js";
import { confirmPayments } from "./books.js";

/** @param {App} app @returns {Draw} */
export function createResult(app) {
	const { store, sendIfSure } = app;
	// A TV cannot scroll, and has an empty felt between rounds.
	if (store.state.isTv) $("#board").append($("#story"), $("#awards"), $("#payments"));

	$("#all-paid").onclick = () => {
		const words = { question: say("page.all_paid_question"), yes: say("page.all_paid") };
		confirmPayments(app, words, store.state.table);
	};
	$("#rematch").onclick = () => {
		const { owed, payments, books } = store.state.table;
		const unpaid = payments.filter((_, n) => owed[n]?.money);
		const tab = unpaid.length ? ["", say("page.stays_on_tab"), ...unpaid] : [];
		const detail = [say("page.rematch_detail"), ...tab].join("\n");
		sendIfSure(
			{ question: say("page.rematch_question"), detail, yes: say("page.rematch") },
			{ type: "rematch", books },
		);
	};

	return (state) => {
		const { table, turn, you } = state;
		const heading = sentences(table.result, table.verdict);
		$("#result").hidden = Boolean(turn) || !heading;
		write($("#result h2"), heading);
		write($("#prize"), prizeInWords(state));
		write($("#last-roll"), table.last_roll);
		const leavers = you.left.flatMap((name) => seatOf(state, name) ?? []);
		const theirs = new Set(leavers.flatMap((seat) => seat.payments));
		const owing = [...theirs].map((payment) => table.payments[payment]);
		const square = leavers.filter((seat) => !seat.payments.length).map((seat) => seat.balance);
		offer($("#balance"), !table.over && sentences(...owing, ...square));
		drawPayments(state);
	};
}

/** This device's own come first. @param {State} state */
function drawPayments(state) {
	const [{ table }, list, mine] = [state, $("#payments"), myPayments(state)];
	$("#settlement").hidden = list.hidden = !table.over;
	const order = [...new Set([...mine, ...table.payments.keys()])];
	keep(list, order.map(String), () => make("li")).forEach((line, n) => {
		write(line, table.payments[order[n]]);
		line.classList.toggle("mine", n < mine.length && mine.length < order.length);
	});
	list.style.setProperty("--columns", String(Math.ceil(Math.sqrt(order.length / 7))));
	$("#all-paid").hidden = table.settled;
	$("#some-paid").hidden = table.settled && !table.receipts.length;
}

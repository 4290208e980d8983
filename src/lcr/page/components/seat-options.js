// What can be done with one player's seat.
import { dress, freeLooks } from "../lib/avatars.js";
import { closeDialog, isOpen, openDialog } from "../lib/dialogs.js";
import { $, choose, keep, make, offer, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { deviceOf, isMine, seated, seatOf } from "../state/selectors.js";
import { confirmPayments } from "./books.js";
import { createFields } from "./fields.js";

/** @param {App} app @returns {{open: (name: string) => void, draw: Draw}} */
export function createSeatOptions(app) {
	const { store, send } = app;
	/** @type {[HTMLDialogElement, HTMLDetailsElement, HTMLSelectElement, HTMLSelectElement]} */
	const [dialog, animals, after, other] = [
		$("#player"),
		$("#animals"),
		$("#place select"),
		$("#purse select"),
	];
	/** @type {Replies.Seat} */
	let seat;
	const fields = createFields(app, [
		{
			control: $("#rename input"),
			inForce: () => seat.name,
			request: (typed) =>
				typed.trim() === seat.name ? null : { type: "rename", name: seat.name, new: typed },
		},
	]);

	/** A new name that has been typed comes first. @param {(name: string) => unknown} act */
	const closing = (act) => async () => {
		if (!(await fields.finish())) return;
		closeDialog(dialog);
		act(seat.name);
	};
	$("#rename").onsubmit = (event) => {
		event.preventDefault();
		closing(() => {})();
	};
	$("#autoplay").onclick = closing((name) => send({ type: "autoplay", name, on: !seat.auto }));
	$("#appoint").onclick = closing((name) => offerToAppoint(app, name));
	$("#remove").onclick = closing((name) => offerToRemove(app, name));
	$("#settle").onclick = closing((name) => send({ type: "quote", name }));
	$("#leave").onclick = closing(() => offerToLeave(app, seat));
	$("#purse button").onclick = closing((holder) =>
		send({ type: "sharepurse", name: other.value, holder }),
	);
	$("#place button").onclick = closing((name) => {
		const order = seated(store.state).filter((each) => each !== name);
		order.splice(order.indexOf(after.value) + 1, 0, name);
		send({ type: "reseat", order });
	});

	/** @param {string} look */
	function makeAnimal(look) {
		const button = make("button", "avatar");
		dress(button, { look: Number(look) });
		button.onclick = closing((name) => send({ type: "setlook", name, look: Number(look) }));
		return button;
	}

	/** @param {Replies.Overview} table */
	function drawPurses({ seats }) {
		const sharing = seats.filter(({ name, purse }) => purse && [name, purse].includes(seat.name));
		$("#purses").hidden = !sharing.length;
		keep(
			$("#purses"),
			sharing.map(({ name }) => name),
			() => make("button"),
		).forEach((button, n) => {
			const { name, purse } = sharing[n];
			write(button, say("page.leave_purse", { player: name, holder: purse }));
			button.onclick = closing(() => send({ type: "sharepurse", name, holder: null }));
		});
		const others = seats.filter((each) => each.may_share && each !== seat);
		$("#purse").hidden = !seat.may_hold_purse || !others.length;
		choose(
			other,
			others.map(({ name }) => name),
		);
	}

	/** @param {State} state */
	function draw(state) {
		if (!isOpen(dialog)) return;
		const { table, you } = state;
		// A player's name and look never change together.
		const now = seatOf(state, seat.name) ?? table.seats.find(({ look }) => look === seat.look);
		if (!now) return closeDialog(dialog);
		seat = now;
		const { name, bot, gone } = seat;
		const [person, others] = [!bot && !gone, seated(state).filter((each) => each !== name)];
		write($("h2", dialog), name);
		$("#rename").hidden = $("#leave").hidden = gone;
		fields.draw(state);
		animals.hidden = !person;
		keep($("div", animals), freeLooks(table.seats.map(({ look }) => look)).map(String), makeAnimal);
		$("#place").hidden = !you.host || gone || others.length < 2 || table.over;
		choose(after, others);
		drawPurses(table);
		offer($("#autoplay"), person && say(seat.auto ? "page.autoplay_off" : "page.autoplay_on"));
		$("#settle").hidden = !you.host || !seat.dues.length;
		$("#remove").hidden = !you.host || !person || isMine(state, name);
		// The host is a device, and goes by the name of its own player.
		const device = deviceOf(state, name);
		const own = device && (device.player ?? name) === name;
		$("#appoint").hidden = $("#remove").hidden || !own;
	}

	/** @param {string} name */
	function open(name) {
		const [found, everyone] = [seatOf(store.state, name), seated(store.state)];
		if (!found) return;
		seat = found;
		animals.open = false;
		openDialog(dialog);
		draw(store.state);
		fields.reset();
		after.value = everyone[everyone.indexOf(name) - 1] ?? everyone[everyone.length - 1];
	}

	return { open, draw };
}

/** @param {App} app @param {string} player */
function offerToAppoint({ sendIfSure }, player) {
	const [question, detail] = [say("page.appoint_question", { player }), say("page.appoint_detail")];
	sendIfSure({ question, detail, yes: say("page.appoint") }, { type: "appoint", name: player });
}

/** @param {App} app @param {Replies.Seat} seat */
function offerToLeave({ sendIfSure }, { name, balance }) {
	const question = say("page.leave_question", { player: name });
	const detail = sentences(balance, say("page.leave_detail"));
	sendIfSure({ question, detail, yes: say("page.leave_yes") }, { type: "leave", name });
}

/** @param {App} app @param {Replies.Quote} quote */
export function offerToSettle(app, quote) {
	if (!quote.owed.length) return app.warn(sentences(...quote.payments));
	const question = say("page.settle_question", { player: quote.name });
	confirmPayments(app, { question, yes: say("page.settle_yes") }, quote);
}

/** A seat that is left in a round plays on, and can win. @param {App} app @param {string} name */
function offerToRemove({ store: { state }, sendIfSure }, name) {
	const { turn, table } = state;
	const seats = deviceOf(state, name)?.seats ?? [name];
	const [question, detail] = [
		say("page.remove_question", { player: name }),
		say("page.remove_detail"),
	];
	if (!turn || !seats.some((seat) => table.ring.includes(seat))) {
		return sendIfSure({ question, detail, yes: say("page.remove_yes") }, { type: "remove", name });
	}
	sendIfSure(
		{
			question,
			detail: sentences(detail, say("page.remove_mid_round")),
			yes: say("page.remove_and_void"),
		},
		{ type: "remove", name, void: table.dealt },
		{ label: say("page.remove_and_play_on"), request: { type: "remove", name } },
	);
}

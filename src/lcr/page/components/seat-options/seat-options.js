// The dialog of options for one player: their name, animal and place at the table, whom they pay
// for, leaving, and the host's actions on them.
import { drawAvatar, freeLooks } from "../../lib/avatars.js";
import { closeDialog, isOpen, openDialog } from "../../lib/dialogs.js";
import { $, make, offer, setOptions, syncButtons, syncChildren, write } from "../../lib/dom.js";
import { createFields, showField } from "../../lib/fields.js";
import { say, sentences } from "../../lib/words.js";
import { deviceOf, isMine, mayActFor, seated, seatOf } from "../../state/selectors.js";
import { confirmPayments } from "../confirm/confirm.js";

/** @param {HTMLDialogElement} root @param {App} app */
export function createSeatOptions(root, app) {
	const { store, send } = app;
	/** @type {[HTMLDetailsElement, HTMLSelectElement, HTMLSelectElement]} */
	const [animals, after, other] = [
		$("#animals", root),
		$("#place select", root),
		$("#purse select", root),
	];
	/** @type {Replies.Seat} */
	let seat;
	/** @type {[HTMLInputElement, HTMLInputElement]} */
	const [newName, passOwn] = [$("#rename input", root), $("#pass-own", root)];
	const fields = createFields(app, [
		{
			control: passOwn,
			current: () => seat.passes_own,
			request: (on) => ({ type: "passown", name: seat.name, on }),
		},
		{
			control: newName,
			current: () => seat.name,
			request: (typed) =>
				typed.trim() === seat.name ? null : { type: "rename", name: seat.name, new: typed },
		},
	]);
	// Leaving the box must not save a half-typed name, because closing the dialog leaves it too.
	newName.onchange = null;

	/**
	 * Make a click handler that saves any new name that has been typed, closes the dialog, and then
	 * calls `act` with the player's name. If the new name is refused, the dialog stays open.
	 * @param {(name: string) => unknown} act
	 */
	const closing = (act) => async () => {
		if (!(await fields.finish())) return;
		closeDialog(root);
		act(seat.name);
	};
	$("#rename", root).onsubmit = (event) => {
		event.preventDefault();
		closing(() => {})();
	};
	$("#autoplay", root).onclick = closing((name) =>
		send({ type: "autoplay", name, on: !seat.auto }),
	);
	$("#appoint", root).onclick = closing((name) => offerToAppoint(app, name));
	$("#remove", root).onclick = closing((name) => offerToRemove(app, name));
	$("#settle", root).onclick = closing((name) => send({ type: "quote", name }));
	$("#leave", root).onclick = closing(() => offerToLeave(app, seat));
	$("#purse button", root).onclick = closing((holder) =>
		send({ type: "sharepurse", name: other.value, holder }),
	);
	$("#place button", root).onclick = closing(async (name) => {
		const order = seated(store.state).filter((each) => each !== name);
		order.splice(order.indexOf(after.value) + 1, 0, name);
		const reason = await app.ask({ type: "reseat", order });
		if (reason || store.state.turn) app.warn(reason || say("page.seats_next_round"));
	});

	/** @param {string} look */
	function makeAnimal(look) {
		const button = make("button", "avatar");
		drawAvatar(button, { look: Number(look) });
		button.onclick = closing((name) => send({ type: "setlook", name, look: Number(look) }));
		return button;
	}

	/**
	 * Players who share a purse settle up as one: the purse's holder pays and is paid for them all.
	 * Either of the two can stop that. Making a purse or taking it back moves money, so those are
	 * offered only to a device that may act for both.
	 * @param {State} state
	 */
	function drawPurses(state) {
		const { table, you } = state;
		/** @param {string} name */
		const isOurs = (name) => mayActFor(state, name) || you.left.includes(name);
		const choices = [];
		for (const { name, purse, last_purse: holder } of table.seats) {
			if (!holder || ![name, holder].includes(seat.name)) continue;
			if (purse) {
				const label = say("page.stop_paying", { player: name, holder });
				choices.push({ label, onPress: closing(() => send({ type: "stoppaying", name })) });
			}
			if (isOurs(name) && isOurs(holder)) {
				const label = say("page.take_purse_back", { player: name, holder });
				choices.push({ label, onPress: closing(() => offerToTakeBack(app, name, holder)) });
			}
		}
		$("#purses", root).hidden = !choices.length;
		syncButtons($("#purses", root), choices);
		const others = table.seats.filter(
			(each) => each.may_share && each !== seat && isOurs(each.name),
		);
		$("#purse", root).hidden = !seat.may_hold_purse || !others.length;
		setOptions(
			other,
			others.map(({ name }) => name),
		);
	}

	/** @param {State} state */
	function draw(state) {
		if (!isOpen(root)) return;
		const { table, you } = state;
		// If the player was renamed while the dialog was open, they are found by their look. That
		// works because no single update changes both a name and a look.
		const now = seatOf(state, seat.name) ?? table.seats.find(({ look }) => look === seat.look);
		if (!now) return closeDialog(root);
		seat = now;
		const { name, bot, gone } = seat;
		const [person, others] = [!bot && !gone, seated(state).filter((each) => each !== name)];
		write($("h2", root), name);
		$("#rename", root).hidden = $("#leave", root).hidden = gone;
		fields.draw(state);
		animals.hidden = !person;
		showField(passOwn, person && !table.terms.real_dice);
		syncChildren(
			$("div", animals),
			freeLooks(table.seats.map(({ look }) => look)).map(String),
			makeAnimal,
		);
		$("#place", root).hidden = !you.host || gone || others.length < 2 || table.over;
		setOptions(after, others);
		drawPurses(state);
		offer(
			$("#autoplay", root),
			person && say(seat.auto ? "page.autoplay_off" : "page.autoplay_on"),
		);
		$("#settle", root).hidden = !you.host || !seat.payments.length;
		$("#remove", root).hidden = !you.host || !person || isMine(state, name);
		// The host's role belongs to a device, which is known by the name of its main player. So
		// "Make host" is offered for that player, and not for others who share their device.
		const device = deviceOf(state, name);
		const own = device && (device.player ?? name) === name;
		$("#appoint", root).hidden = $("#remove", root).hidden || !own;
	}

	/** @param {string} name @param {boolean} [withAnimals] Whether to show the animals at once. */
	function open(name, withAnimals = false) {
		const [found, everyone] = [seatOf(store.state, name), seated(store.state)];
		if (!found) return;
		seat = found;
		animals.open = withAnimals;
		openDialog(root);
		draw(store.state);
		fields.reset();
		after.value = everyone[everyone.indexOf(name) - 1] ?? everyone[everyone.length - 1];
	}

	/**
	 * Ask the host whether a player has settled up. "Settle up now" asks the server for the player's
	 * payments, and this is called with the server's reply.
	 * @param {Replies.Quote} quote
	 */
	function offerToSettle(quote) {
		if (!quote.owed.length) return app.warn(sentences(...quote.payments));
		const question = say("page.settle_question", { player: quote.name });
		confirmPayments(
			app,
			{ question, yes: say("page.settle_yes"), forgive: say("page.forgive_instead") },
			quote,
		);
	}

	return { draw, open, offerToSettle };
}

/** @param {App} app @param {string} player */
function offerToAppoint({ sendIfSure }, player) {
	const [question, detail] = [say("page.appoint_question", { player }), say("page.appoint_detail")];
	sendIfSure({ question, detail, yes: say("page.appoint") }, { type: "appoint", name: player });
}

/** @param {App} app @param {string} player @param {string} holder */
function offerToTakeBack({ sendIfSure }, player, holder) {
	sendIfSure(
		{
			question: say("page.take_purse_back_question"),
			detail: say("page.take_purse_back_detail", { player, holder }),
			yes: say("page.take_purse_back_yes"),
		},
		{ type: "sharepurse", name: player, holder: null },
	);
}

/** @param {App} app @param {Replies.Seat} seat */
function offerToLeave({ sendIfSure }, { name, balance }) {
	const question = say("page.leave_question", { player: name });
	const detail = sentences(balance, say("page.leave_detail"));
	sendIfSure({ question, detail, yes: say("page.leave_yes") }, { type: "leave", name });
}

/**
 * Ask before removing a player and their device. If the device has a seat in the current round,
 * that seat would go on playing by itself and could win, so the host is also offered to void the
 * round.
 * @param {App} app
 * @param {string} name
 */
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

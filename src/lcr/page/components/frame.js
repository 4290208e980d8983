// What surrounds the table: the title, the page's mode, and news of the connection.
import { spoken } from "../lib/device.js";
import { closeDialog } from "../lib/dialogs.js";
import { $, write } from "../lib/dom.js";
import { say, sentences } from "../lib/words.js";
import { isChoosing, isMine, takesPart } from "../state/selectors.js";

/** @type {Draw} */
export function drawFrame(state) {
	const { table, turn, you } = state;
	const page = document.body.classList;
	page.toggle("host", you.host);
	page.toggle("playing", Boolean(turn));
	page.toggle("taking-part", Boolean(turn) && takesPart(state));
	page.toggle("real-dice", table.terms.real_dice);
	page.toggle("choosing", isChoosing(state));
	page.toggle("over", table.over);
	page.toggle("gathering", you.host && !turn && table.players_missing > 0);
	page.toggle("begun", table.begun);
	write(
		$("#title"),
		turn ? say("label.round", { number: table.played + 1 }) : table.name || say("page.name"),
	);
	write($("#subtitle"), you.host_is_here ? table.summary : say("page.host_is_away"));
	document.title = say(isMine(state, turn?.player) ? "page.title_your_turn" : "page.name");
}

/** @type {Draw} */
export function drawLink({ link, goodbye, code, isTv }, before) {
	if (link === "loading" || (link === before.link && goodbye === before.goodbye)) return;
	const [reason, lost] = [goodbye?.message ?? "", link === "lost" || link === "long_lost"];
	const advice = link === "long_lost" && !reason && say("page.still_reconnecting");
	document.body.classList.toggle("offline", lost);
	write($("#offline"), lost ? sentences(reason, say("page.reconnecting"), advice) : "");
	if (link !== "closed") return;
	for (const dialog of document.querySelectorAll("dialog")) closeDialog(dialog);
	write($("#gone p"), reason);
	$("#enter").hidden = goodbye?.reason !== "server.no_such_table";
	/** @type {HTMLInputElement} */ ($("#typed-code")).value = spoken(code);
	if (isTv) $("#enter .row button").setAttribute("name", "tv");
	$("#gone").hidden = false;
	document.body.classList.add("closed");
}

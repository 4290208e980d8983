// The table's page: replies go into one state, and each component draws its part of it.
import { createAnnouncer } from "../components/announcer.js";
import { createBooks } from "../components/books.js";
import { createClaims } from "../components/claims.js";
import { createConfirm } from "../components/confirm.js";
import { createControls, focusControls } from "../components/controls.js";
import { createFelt } from "../components/felt.js";
import { drawFrame, drawLink } from "../components/frame.js";
import { createHistory } from "../components/history.js";
import { createHosting } from "../components/hosting.js";
import { createHowToPlay } from "../components/how-to-play.js";
import { createInvite } from "../components/invite.js";
import { createJoin } from "../components/join.js";
import { offerLanguages } from "../components/language.js";
import { createLobby } from "../components/lobby.js";
import { createMenu } from "../components/menu.js";
import { createPlayback } from "../components/playback.js";
import { createPlayers } from "../components/players.js";
import { createRecord } from "../components/record.js";
import { createResult } from "../components/result.js";
import { offerToSettle } from "../components/seat-options.js";
import { createSettings } from "../components/settings.js";
import { createShow } from "../components/show.js";
import { drawStory } from "../components/story.js";
import { stayAwake } from "../lib/awake.js";
import { backend } from "../lib/backend.js";
import { isMuted } from "../lib/device.js";
import { $ } from "../lib/dom.js";
import { keepFitted } from "../lib/fit.js";
import { listenForInput } from "../lib/input.js";
import { say } from "../lib/words.js";
import { startingState } from "../state/reducer.js";
import { withoutRepeats } from "../state/requests.js";
import { createStore } from "../state/store.js";

const { code, isTv } = backend.here();
document.documentElement.classList.toggle("tv", isTv);

const store = createStore(startingState({ code, isTv, muted: isMuted() }));
const answerTo = withoutRepeats(
	backend.connect(hear, (long) => store.dispatch({ type: "link_lost", long })),
);
/** @type {App["send"]} */
async function send(request) {
	const refusal = await answerTo(request);
	// When two people make the same move, the table is already showing what came of it.
	if (refusal && !(refusal.stale && store.state.news)) app.warn(refusal.message);
}
/** @type {App} */
const app = {
	...createAnnouncer(store),
	store,
	ask: async (request) => (await answerTo(request))?.message ?? "",
	send,
	move: (request) => store.state.news || send(request),
	sendIfSure: createConfirm(send),
};

const playOut = createPlayback(app);
const parts = [
	drawFrame,
	createFelt(),
	createControls(app),
	createResult(app),
	drawStory,
	createShow(app),
	createJoin(app),
	createClaims(app),
	createHosting(app),
	createLobby(app),
	createInvite(app),
	createPlayers(app),
	createSettings(app),
	createBooks(app),
	createMenu(app),
	createHowToPlay(),
];
createHistory(app);
createRecord(app);
addEventListener("hashchange", followLink);
store.subscribe(drawLink);
store.subscribe((state, before) => {
	if (!state.table) return;
	const focused = document.activeElement;
	for (const draw of parts) draw(state, before);
	if (!isTv) moveFocus(state, before, focused);
});

listenForInput();
offerLanguages();
for (const box of document.querySelectorAll(isTv ? "[data-fits], #players" : "[data-fits]")) {
	keepFitted(/** @type {HTMLElement} */ (box));
}
stayAwake();

/** @param {Replies.Reply} reply */
function hear(reply) {
	if (reply.type === "update") playOut(reply);
	else store.dispatch(reply);
	switch (reply.type) {
		case "update":
			if (reply.table && !isTv)
				backend.noteVisit?.(code, { name: reply.table.name, players: reply.table.ring });
			return followLink();
		case "goodbye":
			return reply.retry || backend.noteVisit?.(code, null);
		case "quote":
			return offerToSettle(app, reply);
		case "refusal":
			return app.warn(reply.message);
	}
}

/** To the controls when a round begins or what had the focus has gone, and to the round's result.
 * @param {State} state @param {State} before @param {Element | null} focused */
function moveFocus({ turn, you }, before, focused) {
	const wasJoining = $("#join").contains(focused);
	if (turn && focused !== document.body && !focused?.getClientRects().length) focusControls();
	const joined = wasJoining && $("#join").hidden;
	if (wasJoining && !joined && !you.host) return;
	if (joined && !turn) $("#waiting").focus({ preventScroll: true });
	if (Boolean(turn) === Boolean(before.turn)) return;
	if (turn) {
		scrollTo(0, 0);
		$(".side").scrollTo(0, 0);
		focusControls();
	} else $("#result h2").focus({ preventScroll: true });
}

/** What follows the # in the address is done once, as soon as the table is there. */
function followLink() {
	if (!location.hash || !store.state.table) return;
	const [task, key] = location.hash.split("=");
	history.replaceState(null, "", location.pathname + location.search);
	if (task === "#bots") playTwoBots(store.state);
	if (task === "#host") send({ type: "reclaim", key: key ?? "" });
}

/** @param {State} state */
function playTwoBots({ table, you, step }) {
	if (!you.host || table.seats.length) return;
	const name = say("page.solo_name");
	send({ type: "sit", name });
	send({ type: "addbot" });
	send({ type: "addbot" });
	send({ type: "deal", step, first: name });
}

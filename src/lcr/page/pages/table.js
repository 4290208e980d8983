// The table's page. It connects to the table, creates each component on its root element, and gives
// each one the functions of the others that it needs. The server's replies go into one store, and
// every change to the store draws the components again.
import { createAnnouncer } from "../components/announcer/announcer.js";
import { createApprove } from "../components/approve/approve.js";
import { stayAwake } from "../components/awake/awake.js";
import { keepAwardsLoaded } from "../components/awards/awards.js";
import { createBalance } from "../components/balance/balance.js";
import { createBooks } from "../components/books/books.js";
import { createConfirm } from "../components/confirm/confirm.js";
import { createControls } from "../components/controls/controls.js";
import { createEffects } from "../components/effects/effects.js";
import { createGone } from "../components/gone/gone.js";
import { createHeader } from "../components/header/header.js";
import { createHistory } from "../components/history/history.js";
import { createHowToPlay } from "../components/how-to-play/how-to-play.js";
import { createInvite } from "../components/invite/invite.js";
import { createJoin } from "../components/join/join.js";
import { createLobby } from "../components/lobby/lobby.js";
import { createMenu } from "../components/menu/menu.js";
import { createNewHost } from "../components/new-host/new-host.js";
import { createOffline } from "../components/offline/offline.js";
import { createPlayback } from "../components/playback/playback.js";
import { createPlayers } from "../components/players/players.js";
import { createRecord } from "../components/record/record.js";
import { createResult } from "../components/result/result.js";
import { createSeatOptions } from "../components/seat-options/seat-options.js";
import { createSettings } from "../components/settings/settings.js";
import { createShow } from "../components/show/show.js";
import { createStatus } from "../components/status/status.js";
import { createStory } from "../components/story/story.js";
import { createTabletop } from "../components/tabletop/tabletop.js";
import { createTakeOver } from "../components/take-over/take-over.js";
import { createToasts } from "../components/toast/toast.js";
import { createWhoWon } from "../components/who-won/who-won.js";
import { backend } from "../lib/backend.js";
import { choices } from "../lib/device.js";
import { $, $$, toggleClasses } from "../lib/dom.js";
import { fitMarkedBoxes } from "../lib/fit.js";
import { listenForInput } from "../lib/input.js";
import { say } from "../lib/words.js";
import { pageModes } from "../state/modes.js";
import { startingState } from "../state/reducer.js";
import { withoutRepeats } from "../state/requests.js";
import { isMine } from "../state/selectors.js";
import { createStore } from "../state/store.js";

/** The reasons of the questions that are turned down with "No", and not with "Cancel". */
const ABOUT_A_NAME = ["table.name_has_played", "name.taken"];

const page = document.body;
const { code, isTv } = backend.here();
document.documentElement.classList.toggle("tv", isTv);

const store = createStore(startingState({ code, isTv, ...choices() }));
const answerTo = withoutRepeats(
	backend.connect(onReply, (long) => store.dispatch({ type: "connection_lost", long })),
);
const announcer = createAnnouncer($("#announcer", page));

const askUser = createConfirm($("#confirm", page));

/**
 * Send a request. If the server answers with a question, ask the user and send their answer.
 * @param {Requests.Request} request
 * @returns {Promise<Answer>}
 */
async function sendAndAsk(request) {
	if (request.type === "claim") store.dispatch({ type: "claimed", claim: request });
	const refusal = await answerTo(request);
	if (!refusal?.question) return refusal;
	const { question, message: detail, reason } = refusal;
	const answers = /** @type {Question["answers"]} */ (refusal.answers);
	const no = ABOUT_A_NAME.includes(reason ?? "") ? say("page.decline") : undefined;
	const picked = await askUser({ question, detail, answers, no });
	return picked ? sendAndAsk(picked) : refusal;
}

/** @type {App["send"]} */
async function send(request) {
	const refusal = await sendAndAsk(request);
	// When two people make the same move at once, the slower request is refused as stale. That needs
	// no message if the screen is already animating the move. Nor does a question that was cancelled.
	if (!refusal || refusal.question || (refusal.stale && store.state.pending)) return;
	app.warn(refusal.message);
}

/** @type {App["sendIfSure"]} */
async function sendIfSure({ question, detail, yes }, request, other) {
	const answers = [{ label: yes, request }, ...(other ? [other] : [])];
	const picked = await askUser({ question, detail, answers });
	if (picked) await send(picked);
}

/** @type {App} */
const app = {
	store,
	ask: async (request) => (await sendAndAsk(request))?.message ?? "",
	send,
	move: (request) => store.state.pending || send(request),
	sendIfSure,
	announce: announcer.announce,
	warn: createToasts($$(".toast", page)),
};

const joinRoot = $("#join", page);
const join = createJoin(joinRoot, app);
const books = createBooks($("#books", page), app);
const settings = createSettings($("#settings", page), app);
const seatOptions = createSeatOptions($("#seat-options", page), app);
const howToPlay = createHowToPlay($("#how-to-play", page));
const menu = createMenu($("#menu", page), app, {
	toggleSpeech: () => header.sound.toggleSpeech(),
	openBooks: books.open,
	openRecord: createRecord($("#record", page), app).open,
	openHistory: createHistory($("#history", page), app).open,
	openSettings: settings.open,
});
const header = createHeader($("#header", page), app, {
	openHowToPlay: howToPlay.open,
	openMenu: menu.open,
});
const tabletop = createTabletop($("#tabletop", page), app, {
	onTap: (name) => (store.state.turn ? controls.onTap(name) : seatOptions.open(name, true)),
});
const { centreOf } = tabletop;
const effects = createEffects($("#effects", page), { centreOf });
const controls = createControls($("#controls", page), app, {
	sound: header.sound,
	effects,
	centreOf,
});
const result = createResult($("#result", page), app, { openBooks: books.open });
const lobby = createLobby($("#lobby", page), app, {
	openSettings: settings.open,
	openBooks: books.open,
	seatTyped: join.seatTyped,
	offerToEnd: menu.offerToEnd,
});
const playUpdate = createPlayback(store, {
	announceNews: announcer.announceNews,
	sound: header.sound,
	countdown: controls.countdown,
	tumble: tabletop.tumble,
	effects,
});
createStatus($("#status", page), app, {
	latestNews: announcer.latestNews,
	controlsHaveFocus: controls.hasFocus,
});

/** These components report on the connection, so they are drawn even before the table arrives. */
const connectionComponents = [createOffline($("#offline", page)), createGone($("#gone", page))];
const tableComponents = [
	header,
	tabletop,
	controls,
	createWhoWon($("#who-won", page), app, { seatTyped: join.seatTyped }),
	result,
	createBalance($("#balance", page), app),
	// A TV shows the story on the tabletop, and not beside it.
	...(isTv ? [] : [createStory($(".side > .story", page))]),
	createShow($("#show", page), app, { celebrate: effects.celebrate }),
	join,
	createApprove($("#approve", page), app),
	createTakeOver($("#take-over", page), app),
	createNewHost($("#new-host", page), app),
	lobby,
	createInvite($("#invite", page), app),
	seatOptions,
	createPlayers($("#players", page), app, {
		openSeatOptions: seatOptions.open,
		openJoin: join.open,
	}),
	settings,
	books,
	menu,
	howToPlay,
];

store.subscribe((state, before) => {
	const focused = document.activeElement;
	toggleClasses(page, pageModes(state));
	for (const component of connectionComponents) component.draw(state, before);
	if (!state.table) return;
	document.title = say(isMine(state, state.turn?.player) ? "page.title_your_turn" : "page.name");
	for (const component of tableComponents) component.draw(state, before);
	if (!isTv) moveFocus(state, before, focused);
	if (hasNewsAtTheTop(state, before)) scrollToTop();
});
keepAwardsLoaded(store);
addEventListener("hashchange", runTaskInAddress);
listenForInput();
fitMarkedBoxes();
stayAwake($("#awake", page));

/** @param {Replies.Reply} reply */
function onReply(reply) {
	if (reply.type === "update") playUpdate(reply);
	else store.dispatch(reply);
	switch (reply.type) {
		case "update":
			if (reply.table && !isTv) backend.noteVisit(code, visitTo(reply.table));
			return runTaskInAddress();
		case "goodbye":
			// "No such table" is no reason to forget one, since the server may be using another folder.
			return reply.reason === "table.deleted" && backend.forgetVisit?.(code);
		case "quote":
			return seatOptions.offerToSettle(reply);
		case "refusal":
			return app.warn(reply.message);
	}
}

/**
 * Keep the keyboard focus somewhere useful. It goes to the controls when a round starts, or when
 * the focused element disappears during a round. It goes to the lobby when the user has joined, and
 * to the result when a round ends. A guest who is still filling in the join card keeps it there.
 * @param {State} state
 * @param {State} before
 * @param {Element | null} focused The element that had the focus before the components were drawn.
 */
function moveFocus({ turn, you }, before, focused) {
	const wasJoining = joinRoot.contains(focused);
	if (turn && focused !== page && !focused?.getClientRects().length) controls.focus();
	const joined = wasJoining && joinRoot.hidden;
	if (wasJoining && !joined && !you.host) return;
	if (joined && !turn) lobby.focus();
	if (Boolean(turn) === Boolean(before.turn)) return;
	if (turn) {
		scrollToTop();
		controls.focus();
	} else result.focus();
}

/**
 * A guest who has left or claimed a seat gets a card about it at the top of the page. They may have
 * done that from the list of players, which is far below.
 * @param {State} state
 * @param {State} before
 */
function hasNewsAtTheTop({ you }, { you: was }) {
	return was && !you.host && (you.left.length > was.left.length || (you.claim && !was.claim));
}

function scrollToTop() {
	scrollTo(0, 0);
	$(".side", page).scrollTo(0, 0);
}

/**
 * What the front page is to show of this table. Only the host's list has the debts, because a guest's
 * would be out of date as soon as the host recorded a payment.
 * @param {Replies.Overview} table
 */
function visitTo({ name, ring, seats, owed, payments }) {
	const hosts = store.state.you.host;
	const debts = hosts ? payments.filter((_, n) => owed[n]?.money) : [];
	return { name, players: ring, people: seats.filter(({ bot }) => !bot).length, hosts, debts };
}

/**
 * The address can end in a task. It runs once the table has arrived, and is then removed from the
 * address, so that a reload does not repeat it.
 *
 * - "#host=KEY" makes this device the host.
 * - "#again" begins a rematch, if the evening is over.
 * - "#names=…&stake=…" sets a new table up, and "#bots=NAME&wild" starts a game against two bots.
 */
async function runTaskInAddress() {
	if (!location.hash || !store.state.table) return;
	const [{ table, you, step }, task] = [store.state, new URLSearchParams(location.hash.slice(1))];
	history.replaceState(null, "", location.pathname + location.search);
	if (task.has("host")) send({ type: "reclaim", key: task.get("host") ?? "" });
	if (!you.host) return;
	if (task.has("again") && table.over) send({ type: "rematch", books: table.books });
	if (table.seats.length) return;
	const [stake, names, solo] = ["stake", "names", "bots"].map((part) => task.get(part));
	if (stake || task.has("wild")) {
		send({ type: "setterms", stake: stake ?? "", rules: { wild: task.has("wild") } });
	}
	if (names) join.seatTyped(names);
	if (solo === null) return;
	await send({ type: "sit", name: solo || say("page.solo_name") });
	if (!store.state.you.seats.length) return;
	send({ type: "addbot" });
	send({ type: "addbot" });
	send({ type: "deal", step, first: store.state.you.seats[0] });
}

// Types for the table page: its state, the actions that change the state, and the services that
// its components are given.

interface State {
	code: string;
	isTv: boolean;
	/** "lost" and "long_lost" mean that the page is reconnecting. "closed" is final. */
	connection: "loading" | "open" | "lost" | "long_lost" | "closed";
	/** The server's reason for ending the connection, if it gave one. */
	goodbye: Replies.Goodbye | null;
	/** The link by which guests join, or null if no other device can reach the server. */
	invite: string | null;
	/** The server's network addresses, from which the host can pick the one for the invite. */
	addresses: string[];

	// The next fields describe the game as the screen shows it. That lags behind the server while
	// dice and chips are being animated. `table` and `you` are null until the first update, but
	// their types leave that out, because components are not drawn before then.
	table: Replies.Overview;
	you: Replies.You;
	/** The turn in progress, or null between rounds. */
	turn: Replies.Turn | null;
	/** The server's count of moves. A request quotes it, so that an outdated one can be refused. */
	step: number;
	/** The server's description of the last move. */
	said: string;
	/** The name of the player whose roll of real dice, or win, can be undone, if there is one. */
	undo: string | null;
	/** Each player's chips, in the order of `table.ring`. */
	chips: number[];
	pot: number;
	/** The pot's value as text, such as "$2.25", or "" when the table has no stake. */
	worth: string;
	/**
	 * The dice on the felt. `passes` says where they sent chips. It is null while they tumble, and
	 * if the page was opened after the roll.
	 */
	dice: { step: number; faces: string; passes: Replies.Pass[] | null };

	/** How many of the thrown dice's chips this device's player has passed by hand so far. */
	passed: number;
	/** Whether the player has tried a wrong place for the next of those chips. */
	missed: boolean;

	/** The latest update from the server, while its animation plays and its outcome is hidden. */
	pending: Replies.Update | null;
	/** The chip counts to show once the flying chips have landed. */
	landing: Pick<State, "chips" | "pot" | "worth"> | null;

	/**
	 * The chances of winning, for the step on the screen and for any later step. Those for the next
	 * step can arrive while its dice still tumble, and must not be shown until the dice have landed.
	 */
	chances: Replies.Chances[];
	/** The latest hint about whom a wild should take from. */
	advice: Replies.Advice | null;
	/** How the chances changed during the last round, for the chart. */
	story: Replies.Story | null;
	/** The estimate of how long a round and the evening will take. */
	forecast: Replies.Forecast | null;
	awards: Replies.Award[];
	/** How the server reads the stake that the host is typing. */
	reading: Replies.Reading | null;
	/** This device's latest claim on a seat, to send again if the connection drops. */
	claim: Requests.Claim;
	/** The queue of full-screen result cards. The first one is on the screen now. */
	show: ("round" | "evening")[];

	/** The user has pressed "Add a player", so the card for joining is open. */
	addingPlayer: boolean;
	/** The host has pressed "Choose for…", to pick the target of another player's wild. */
	choosingForOther: boolean;
	/** The table's owner has dismissed the notice that somebody else is now the host. */
	acceptsNewHost: boolean;
	/** The faces of real dice that have been entered on the keypad so far in this roll. */
	tapped: string;
	/**
	 * Why the keypad is ignoring taps for a moment after a move, or null if it is not:
	 * - "own": this device entered the roll, or the move was not a roll.
	 * - "others": another device entered the roll before this one had begun to.
	 * - "overtaken": another device finished entering the roll while this one was part-way through.
	 */
	keypadPause: "own" | "others" | "overtaken" | null;
	/** How many more taps this device's user would have needed to finish entering that roll. */
	leftoverTaps: number;
	muted: boolean;
	/** Whether the user has switched the spoken commentary on or off, or null if they have not. */
	speaking: boolean | null;
	/** Whether the user wants the seats to stay where they are on a shared screen. */
	still: boolean;
}

type Action =
	| Replies.Reply
	| { type: "accept_new_host" | "dice_landed" | "chips_landed" | "revealed" | "choose_for_other" }
	| { type: "adding_player" | "muted" | "speaking" | "still"; on: boolean }
	| { type: "connection_lost"; long: boolean }
	| { type: "leftover_tap" | "pause_ended" | "shown" | "missed" }
	| { type: "passed"; pass: Replies.Pass }
	| ({ type: "awards" } & Replies.Awards)
	| { type: "claimed"; claim: Requests.Claim }
	| { type: "tapped"; faces: string };

/** Brings a component up to date. `before` is the state from before the latest change. */
type Draw = (state: State, before: State) => void;

/** What a component's `create…` function returns. It may add functions for others to call. */
interface Component {
	draw: Draw;
}

interface Store {
	readonly state: State;
	dispatch(action: Action): void;
	/** Run `work`, and call the subscribers once at its end, however many actions it dispatches. */
	batch(work: () => void): void;
	subscribe(draw: Draw): void;
}

/** A question for the user. Each answer has a button, and `no` labels the one that cancels. */
interface Question<Choice = Requests.Request> {
	question: string;
	detail: string;
	answers: { label: string; request: Choice }[];
	no?: string;
}

/** The services that pages/table.js gives to every component that needs them. */
interface App {
	store: Store;
	/**
	 * Send a request, and put any question that the server has about it to the user. The result is
	 * the reason for its refusal, or "" if it was accepted.
	 */
	ask(request: Requests.Request): Promise<string>;
	/** Send a request, and show the reason in a toast if it is refused. */
	send(request: Requests.Request): Promise<void>;
	/** Send a move of the game, unless the previous move is still being animated. */
	move(request: Requests.Roll | Requests.Take | Requests.Win | Requests.Undo): void;
	/**
	 * Ask a question in a dialog, and send the request if the user says yes. `other` adds a third
	 * button, which sends a different request.
	 */
	sendIfSure(
		words: { question: string; detail: string; yes: string },
		request: Requests.Request,
		other?: { label: string; request: Requests.Request },
	): Promise<void>;
	/** Have a screen reader say these words. */
	announce(words: string): void;
	/** Show a toast: a message at the top of the screen that goes away after a few seconds. */
	warn(message: string): void;
}

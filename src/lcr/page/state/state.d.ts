// The table page's one state, what can change it, and what its components are given.

interface State {
	code: string;
	isTv: boolean;
	link: "loading" | "open" | "lost" | "long_lost" | "closed";
	goodbye: Replies.Goodbye | null;
	invite: string | null;
	addresses: string[];

	// The table as it is shown, which trails the server while dice and chips are in the air.
	// Nothing that reads `table` or `you` is drawn until the server has sent both.
	table: Replies.Overview;
	you: Replies.You;
	turn: Replies.Turn | null;
	step: number;
	said: string;
	undo: string | null;
	chips: number[];
	pot: number;
	worth: string;
	/** `passes` is there only for dice that this screen has seen land. */
	dice: { step: number; faces: string; passes: Replies.Pass[] | null };

	/** The latest update, until it is revealed. */
	news: Replies.Update | null;
	/** The chips as they will lie once the flying ones have landed. */
	landing: Pick<State, "chips" | "pot" | "worth"> | null;

	/** For this step and later ones, since chances wait for their dice to land. */
	chances: Replies.Chances[];
	advice: Replies.Advice | null;
	story: Replies.Story | null;
	forecast: Replies.Forecast | null;
	awards: Replies.Award[];
	/** The endings that are still to fill the screen, the one that does now first. */
	show: ("round" | "evening")[];

	addingPlayer: boolean;
	/** The host has offered to choose for somebody else's wild. */
	choosingForOther: boolean;
	/** The first host has seen that somebody else is the host now. */
	acceptsNewHost: boolean;
	/** The faces of real dice that have been tapped in so far. */
	tapped: string;
	/** The keys rest after a roll: this device's, another's, or one that came in the midst of its taps. */
	rest: "own" | "others" | "overtaken" | null;
	/** How many taps of that roll may still come. */
	leftover: number;
	muted: boolean;
	speaking: boolean;
}

type Action =
	| Replies.Reply
	| { type: "accept_new_host" | "dice_landed" | "chips_landed" | "revealed" | "choose_for_other" }
	| { type: "adding_player" | "muted" | "speaking"; on: boolean }
	| { type: "link_lost"; long: boolean }
	| { type: "leftover_tap" | "rested" | "shown" }
	| ({ type: "awards" } & Replies.Awards)
	| { type: "tapped"; faces: string };

type Draw = (state: State, before: State) => void;

interface Store {
	readonly state: State;
	dispatch(action: Action): void;
	/** Draw only once, after all that `work` dispatches. */
	together(work: () => void): void;
	subscribe(draw: Draw): void;
}

interface App {
	store: Store;
	/** Why the request was refused, or nothing once it is in force. */
	ask(request: Requests.Request): Promise<string>;
	/** The same, for a request with no field to put the reason beside. */
	send(request: Requests.Request): Promise<void>;
	/** Send a move of the game, unless the last is still being shown. */
	move(request: Requests.Roll | Requests.Take | Requests.Undo): void;
	/** Send a request if the question is answered with yes, or the `other` if that is chosen. */
	sendIfSure(
		words: { question: string; detail: string; yes: string },
		request: Requests.Request,
		other?: { label: string; request: Requests.Request },
	): void;
	/** Words for a screen reader. */
	announce(words: string): void;
	/** The same, for words that Repeat should bring back. */
	report(words: string): void;
	/** A message on screen. */
	warn(message: string): void;
}

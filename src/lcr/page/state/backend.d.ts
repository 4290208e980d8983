// The interface through which the pages reach tables. lib/backend.js implements it for a server.
// The pocket edition implements it for tables that are kept in the browser itself.

/** A table that this device has visited, as the front page lists it. */
interface Visit {
	code: string;
	/** The time of the last visit, in milliseconds since 1970. */
	at: number;
	name?: string;
	players?: string[];
	/** How many people, as opposed to bots, have a seat there. */
	people?: number;
	/** Whether this device was the host. */
	hosts?: boolean;
	/** Who still owed whom money, as sentences. */
	debts?: string[];
}

/** The answer to a request: why it was refused, or null if it was accepted. */
type Answer = (Pick<Replies.Refusal, "message" | "stale"> & Partial<Replies.Refusal>) | null;

/** When one of these methods fails, it throws an error whose message can be shown to the user. */
interface Backend {
	/**
	 * Create a table and go to its page. `hash` is added to the address, and can give that page a
	 * task, such as "#again".
	 */
	open(hash: string): Promise<void>;
	/**
	 * Store a saved table's file as a new table. If a copy of that table is here already, this fails
	 * with a `Problem` whose reply is a `Duplicate`, unless it is to be opened `anyway`.
	 */
	openSaved(content: Blob, name: string, anyway: boolean): Promise<Replies.Opened>;
	goTo(code: string, hash?: string): void;
	addressOf(code: string): string;
	/** The title to show for a table that has no name. */
	titleOf(code: string): string;
	/** The tables to list on the front page, the most recent first. */
	visits(): Promise<Visit[]>;
	/** Note what the front page is to show of a table. */
	noteVisit(code: string, visit: Partial<Visit>): void;
	/** Take a table off that list. The pocket edition cannot, because it lists its stored tables. */
	forgetVisit?(code: string): void;
	/** What the computer's owner can do. The pocket edition has no such role. */
	owner?: {
		/** Every stored table, the most recent first. A `key` makes this device an owner. */
		tables(key?: string): Promise<Visit[]>;
		hostLink(code: string): Promise<Replies.HostLink>;
	};
	/** Why a table here should be saved to a file. A server, which keeps its tables, has no reason. */
	reasonToSave?(): string;

	/** Which table this page's address names, and whether the address asks for the TV view. */
	here(): { code: string; isTv: boolean };
	/** Connect to that table. Returns a function that sends a request and gives its answer. */
	connect(
		onReply: (reply: Replies.Reply) => void,
		onLost: (long: boolean) => void,
	): (request: Requests.Request) => Promise<Answer>;
	/**
	 * Fetch the table's history, all-time record or awards. The first two come in pages, newest
	 * first. To get the next page, pass the `before` of the page that came last.
	 */
	read(what: "history" | "record" | "awards", before?: number): Promise<unknown>;
	/** The content of one of the table's files. */
	file(file: string): Promise<Blob>;
	/** Make a link download one of the table's files, such as its ledger. */
	offerFile(link: HTMLAnchorElement, file: string, warn: (message: string) => void): void;
}

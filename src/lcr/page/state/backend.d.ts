// Where the tables are: on a server, or for the pocket edition in this browser.

/** A table that this device has been to. */
interface Visit {
	code: string;
	/** In milliseconds since 1970. */
	at: number;
	name?: string;
	players?: string[];
}

/** Why a request was refused, or null if it was granted. */
type Answer = Pick<Replies.Refusal, "message" | "stale"> | null;

/** What can fail throws an error whose message is fit to show. */
interface Backend {
	/** Whether other devices can come to a table. */
	hasGuests: boolean;
	/** Open a table and go there. `hash` is what its page should do on arrival. */
	open(hash: string): Promise<void>;
	addressOf(code: string): string;
	/** What a table without a name goes by. */
	titleOf(code: string): string;
	/** The latest first. */
	visits(): Promise<Visit[]>;
	/** Null forgets it. A backend that lists the tables themselves has no such note to keep. */
	noteVisit?(code: string, visit: Partial<Visit> | null): void;

	/** The table that this page's address leads to. */
	here(): { code: string; isTv: boolean };
	/** Returns a function that makes a request. */
	connect(
		onReply: (reply: Replies.Reply) => void,
		onLost: (long: boolean) => void,
	): (request: Requests.Request) => Promise<Answer>;
	/** A page of the table's past: the latest, or the one before a version. */
	read(what: "history" | "record" | "awards", before?: number): Promise<unknown>;
	/** Have a link download one of the table's files. */
	offerFile(link: HTMLAnchorElement, file: string, warn: (message: string) => void): void;
}

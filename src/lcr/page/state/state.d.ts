// The table page's one state, what can change it, and what its components are given.

interface State {
  code: string;
  isTv: boolean;
  link: "loading" | "open" | "lost" | "closed";
  /** Why the server said goodbye. */
  reason: string;
  invite: string | null;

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
  /** `passes` is there only for dice that this screen has seen land. */
  dice: { step: number; faces: string; passes: Replies.Pass[] | null };

  /** The latest update, until it is revealed. */
  news: Replies.Update | null;
  /** The chips as they will lie once the flying ones have landed. */
  landing: { chips: number[]; pot: number } | null;

  /** For this step and later ones, since chances wait for their dice to land. */
  chances: Replies.Chances[];
  advice: Replies.Advice | null;
  story: Replies.Story | null;
  forecast: Replies.Forecast | null;

  addingPlayer: boolean;
  /** The host has offered to choose for somebody else's wild. */
  choosingForOther: boolean;
  /** The faces of real dice that have been tapped in so far. */
  tapped: string;
  muted: boolean;
  speaking: boolean;
}

type Action =
  | Replies.Reply
  | { type: "link_lost" | "dice_landed" | "chips_landed" | "revealed" | "choose_for_other" }
  | { type: "adding_player" | "muted" | "speaking"; on: boolean }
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
  send(request: Requests.Request): void;
  /** Send a move of the game, unless this is a stray tap. */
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

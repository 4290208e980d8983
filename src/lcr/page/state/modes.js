// The page modes: classes that pages/table.js puts on <body>, and that any stylesheet may use.
// One more mode, `tv`, is on <html> and never changes.
import { isChoosing, passesByHand, takesPart } from "./selectors.js";

/**
 * Whether each mode is on. This is also called before the table has arrived.
 * @param {State} state
 */
export function pageModes(state) {
	const { connection, table, turn, you } = state;
	return {
		// The connection is down, and the page is trying to reconnect.
		offline: connection === "lost" || connection === "long_lost",
		// The connection has ended for good, for example because the table was deleted.
		closed: connection === "closed",
		// This device is the host.
		host: table && you.host,
		// A round is in progress.
		playing: turn,
		// A round is in progress, and this device can make moves in it.
		"taking-part": turn && takesPart(state),
		"real-dice": table?.terms.real_dice,
		// The table only keeps the score, so no round is ever in progress.
		"score-only": table?.terms.score_only,
		// This device is choosing the target of a wild.
		choosing: isChoosing(state),
		// A player on this device is passing chips by hand.
		"by-hand": table && passesByHand(state).length,
		// This device is the host, and needs more players before it can start a round.
		gathering: table && you.host && !turn && table.players_missing > 0,
		// The evening has begun.
		begun: table?.begun,
		// The evening has ended.
		over: table?.over,
	};
}

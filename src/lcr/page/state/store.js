// The store holds the table page's state, and calls its subscribers whenever the state changes.
import { reduce } from "./reducer.js";

/** @param {State} state @returns {Store} */
export function createStore(state) {
	/** @type {Draw[]} */
	const subscribers = [];
	let drawn = state;
	let busy = false;

	/** @param {() => void} work */
	function batch(work) {
		if (busy) return work();
		busy = true;
		try {
			work();
		} finally {
			busy = false;
		}
		const before = drawn;
		drawn = state;
		if (state !== before) for (const draw of subscribers) draw(state, before);
	}

	return {
		get state() {
			return state;
		},
		dispatch: (action) =>
			batch(() => {
				state = reduce(state, action);
			}),
		batch,
		subscribe: (draw) => subscribers.push(draw),
	};
}

// Holds the state, and has the components draw it whenever it changes.
import { reduce } from "./reducer.js";

/** @param {State} state @returns {Store} */
export function createStore(state) {
	/** @type {Draw[]} */
	const drawers = [];
	let drawn = state;
	let busy = false;

	/** @param {() => void} work */
	function together(work) {
		if (busy) return work();
		busy = true;
		try {
			work();
		} finally {
			busy = false;
		}
		const before = drawn;
		drawn = state;
		if (state !== before) for (const draw of drawers) draw(state, before);
	}

	return {
		get state() {
			return state;
		},
		dispatch: (action) =>
			together(() => {
				state = reduce(state, action);
			}),
		together,
		subscribe: (draw) => drawers.push(draw),
	};
}

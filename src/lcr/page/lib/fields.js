// Form controls that edit a value which the server holds, such as a table's setting.
//
// There is no Save button: each change is sent as a request of its own. A control shows the
// server's value, except while the user is typing in it, while its request awaits an answer, or
// while it holds typed text that was refused.
import { $$ } from "./dom.js";
import { checkNumber, explain, scrollToReason } from "./reasons.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * @typedef {object} Field
 * @property {Control} control
 * @property {(state: State) => string | number | boolean | null} current The server's value.
 * @property {(value: any, state: State) => Requests.Request | null} request Makes the request
 *   that saves a new value, or returns null if there is nothing to save.
 */

/** @param {App} app @param {Field[]} fields */
export function createFields({ store, ask, warn }, fields) {
	/**
	 * The controls that hold typed text which the server has not accepted yet.
	 * @type {Set<Control>}
	 */
	const typed = new Set();
	/**
	 * The controls that are being saved. Each promise gives the reason for a refusal, or "".
	 * @type {Map<Control, Promise<string>>}
	 */
	const sending = new Map();
	let latest = Promise.resolve("");
	let connection = store.state.connection;

	/**
	 * Send a control's value once the earlier changes have been answered. A request carries a whole
	 * group of settings, copied from the state, so one that was built too early would undo them.
	 * @param {Field} field
	 */
	async function save({ control, request }) {
		const [value, invalid] = [read(control), checkNumber(control)];
		const saving = latest.then(() => {
			// An invalid number no longer matters if an earlier change has hidden its control.
			if (invalid) return control.offsetParent ? invalid : "";
			const wanted = request(value, store.state);
			return wanted ? ask(wanted) : "";
		});
		sending.set(control, saving);
		latest = saving;
		control.setAttribute("aria-busy", "true");
		const reason = await saving;
		// If `reset` was called meanwhile, the control no longer shows the value that was refused.
		// The reason then goes in a toast, and not beside the control.
		if (!sending.has(control) && reason) warn(reason);
		if (sending.get(control) !== saving) return;
		sending.delete(control);
		control.removeAttribute("aria-busy");
		if (!reason && Object.is(value, read(control))) typed.delete(control);
		draw(store.state);
		explain(control, reason);
		if (reason && !control.offsetParent) warn(reason);
	}

	/** @param {State} state */
	function draw(state) {
		const reconnected = state.connection === "open" && connection !== "open";
		connection = state.connection;
		for (const { control, current } of fields) {
			if (sending.has(control)) continue;
			const edited = typed.has(control) || control.matches("[aria-invalid=true]");
			const unusable = edited && (control.matches(":disabled") || !control.offsetParent);
			if (unusable || (reconnected && !typed.has(control))) discardEdit(control);
			if (typed.has(control)) continue;
			const value = current(state);
			if (typeof value === "boolean") Object.assign(control, { checked: value });
			else if (control.value !== String(value ?? "")) control.value = String(value ?? "");
		}
	}

	/** @param {Control} control */
	function discardEdit(control) {
		typed.delete(control);
		control.removeAttribute("aria-busy");
		explain(control, "");
	}

	for (const field of fields) {
		const { control } = field;
		if (control.matches("input:not([type=checkbox])")) control.oninput = () => typed.add(control);
		control.onchange = () => save(field);
	}

	return {
		draw,
		/** Discard unsaved text and error messages, and show the server's values again. */
		reset() {
			sending.clear();
			for (const { control } of fields) discardEdit(control);
			draw(store.state);
		},
		/**
		 * Send any typed text that is still unsaved, and wait for every answer. Returns true if the
		 * server accepted everything. Otherwise the first refused control gets the focus.
		 */
		async finish() {
			for (const field of fields) {
				if (typed.has(field.control) && !sending.has(field.control)) save(field);
			}
			const controls = [...sending.keys()];
			const reasons = await Promise.all(sending.values());
			const refused = controls.find((_, n) => reasons[n]);
			refused?.focus();
			if (refused) scrollToReason(refused);
			return !refused;
		},
	};
}

/**
 * A control's value, in the type that a request needs. A checkbox gives a boolean. A number box,
 * or a drop-down list that has the attribute `data-number`, gives a number. An empty number box
 * or an empty option gives null.
 * @param {Control} control
 */
function read(control) {
	if (control.type === "checkbox") return /** @type {HTMLInputElement} */ (control).checked;
	if (control.type === "text") return control.value;
	if (control.value === "") return null;
	return control.matches("[type=number], [data-number]") ? Number(control.value) : control.value;
}

/**
 * Show or hide a control together with its label.
 * @param {HTMLElement} control
 * @param {unknown} visible
 */
export function showField(control, visible) {
	/** @type {HTMLElement} */ (control.closest(".field")).hidden = !visible;
}

/**
 * Hide the controls that depend on a setting which is off. For example, a control that has
 * `data-needs="wild"` is visible only while `valueFor("wild")` is truthy.
 * @param {HTMLElement} form
 * @param {(name: string) => unknown} valueFor
 */
export function showDependentFields(form, valueFor) {
	for (const control of $$("[data-needs]", form)) {
		showField(control, valueFor(control.dataset.needs ?? ""));
	}
}

/**
 * A one-line text box drops the line breaks from a pasted list of names, which would turn the list
 * into one long name. This makes it replace them with commas.
 * @param {HTMLInputElement} box
 */
export function keepPastedLines(box) {
	box.onpaste = (event) => {
		const pasted = event.clipboardData?.getData("text") ?? "";
		const lines = pasted.trim().split(/[\r\n]+/);
		if (lines.length < 2) return;
		event.preventDefault();
		box.setRangeText(lines.join(", "), box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
	};
}

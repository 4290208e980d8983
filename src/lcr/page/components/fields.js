// Fields that show what is in force at the table. Each change is sent by itself, and a field differs
// from the table only while it is being typed in, is on its way, or has a reason beside it.
import { checkNumber, explain, showReason } from "./reasons.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {{
 *   control: Control,
 *   inForce: (state: State) => string | number | boolean | null,
 *   request: (value: any, state: State) => Requests.Request | null,
 * }} Field */

/** @param {App} app @param {Field[]} fields */
export function createFields({ store, ask, warn }, fields) {
	/** @type {Set<Control>} */
	const typed = new Set();
	/** @type {Map<Control, Promise<string>>} */
	const sending = new Map();
	let latest = Promise.resolve("");
	let link = store.state.link;

	/** One at a time, since each request is made from what the one before has put in force.
	 * @param {Field} field */
	async function save({ control, request }) {
		const [value, wrong] = [read(control), checkNumber(control)];
		const saving = latest.then(() => {
			if (wrong) return control.offsetParent ? wrong : ""; // an earlier change may have hidden it
			const wanted = request(value, store.state);
			return wanted ? ask(wanted) : "";
		});
		sending.set(control, saving);
		latest = saving;
		control.setAttribute("aria-busy", "true");
		const reason = await saving;
		if (!sending.has(control) && reason) warn(reason); // the fields have been reset since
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
		const isBack = state.link === "open" && link !== "open";
		link = state.link;
		for (const { control, inForce } of fields) {
			if (sending.has(control)) continue;
			const marked = typed.has(control) || control.matches("[aria-invalid=true]");
			const away = marked && (control.matches(":disabled") || !control.offsetParent);
			if (away || (isBack && !typed.has(control))) forget(control);
			if (typed.has(control)) continue;
			const value = inForce(state);
			if (typeof value === "boolean") Object.assign(control, { checked: value });
			else if (control.value !== String(value ?? "")) control.value = String(value ?? "");
		}
	}

	/** @param {Control} control */
	function forget(control) {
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
		/** Drop what was typed and not taken. */
		reset() {
			sending.clear();
			for (const { control } of fields) forget(control);
			draw(store.state);
		},
		/** Send what is left, and say whether the table took it all. */
		async finish() {
			for (const field of fields) {
				if (typed.has(field.control) && !sending.has(field.control)) save(field);
			}
			const controls = [...sending.keys()];
			const reasons = await Promise.all(sending.values());
			const refused = controls.find((_, n) => reasons[n]);
			refused?.focus();
			if (refused) showReason(refused);
			return !refused;
		},
	};
}

/** @param {Control} control */
function read(control) {
	if (control.type === "checkbox") return /** @type {HTMLInputElement} */ (control).checked;
	return control.type === "number" ? Number(control.value) : control.value;
}

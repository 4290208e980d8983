// The host's settings dialog.
//
// A plain setting needs only a control in settings.html, or in rule-fields.html for a rule. The
// control's `name` must be the name of a field of the server's `Rules`, `Terms` or `Options`. This
// script finds the setting by that name, shows its value, and sends each change.
//
// - A drop-down list whose values are numbers needs the attribute `data-number`.
// - `data-needs="wild"` shows a control only while the setting named `wild` is on.
// - A control is disabled while `table.locks` has an entry with its name.
import { usualStakes } from "../../lib/coins.js";
import { closeDialog, isOpen, openDialog } from "../../lib/dialogs.js";
import { $, $$, make, offer, setOptions, syncChildren, write } from "../../lib/dom.js";
import { createFields, showDependentFields } from "../../lib/fields.js";
import { numberingChoice, numberingFor, withNumber } from "../../lib/numbering.js";
import { say } from "../../lib/words.js";

/** @typedef {Omit<import("../../lib/fields.js").Field, "control">} Setting */

/** @param {HTMLDialogElement} root @param {App} app */
export function createSettings(root, app) {
	/** @type {HTMLInputElement[]} */
	const controls = $$("[name]", root);
	/** @type {[HTMLInputElement, HTMLInputElement]} */
	const [stake, cash] = [$("[name=stake]", root), $("[name=cash]", root)];
	const giveUp = $("#give-up", root);
	const numbers = $("#numbers", root);
	for (const picker of /** @type {HTMLSelectElement[]} */ ($$("select", numbers))) {
		setOptions(picker, [..."123456"]);
	}
	const fields = createFields(
		app,
		controls.map((control) => ({ control, ...settingNamed(control.name) })),
	);

	/**
	 * These are worked out when the dialog first opens, because only a host ever needs them.
	 * @type {string[] | undefined}
	 */
	let usual;

	// While the host types, the server says how it would read that stake.
	stake.addEventListener("input", () => {
		app.ask({ type: "readstake", stake: stake.value });
		drawStakes(app.store.state);
	});

	/** @param {string} value */
	function makeStake(value) {
		const button = make("button", "", value || say("page.for_fun"));
		button.onclick = () => {
			stake.value = value;
			stake.dispatchEvent(new Event("change"));
		};
		return button;
	}

	/**
	 * The table's own earlier stakes come first, because a new spelling of one can count as another
	 * unit, whose debts would never cancel the old ones.
	 * @param {State} state
	 */
	function drawStakes({ table, reading }) {
		usual ??= usualStakes();
		const offered = ["", ...table.earlier_stakes, ...usual];
		syncChildren($("#stakes", root), [...new Set(offered)], makeStake);
		$("#stakes", root).hidden = stake.disabled;
		// On a slow line, the latest reading may be of text that the host has since changed.
		const typedReading = reading?.stake === stake.value && reading.said;
		const words = stake.value === table.stake ? table.stake && table.reading : typedReading;
		write($("#reading", root), table.locks.stake ?? (words || say("page.stake_example")));
	}

	/** @param {State} state */
	function drawNumbers({ table: { terms, options, keys } }) {
		numbers.hidden = !(terms.real_dice && options.numbering);
		const [number] = keys.find(([, face]) => face === "W") ?? [];
		write(
			$("p", numbers),
			number ? say("page.wild_number", { number }) : say("page.other_numbers"),
		);
	}

	/** Close the dialog if every change was accepted. Otherwise offer "Never mind" as a way out. */
	async function finish() {
		if (await fields.finish()) closeDialog(root);
		else giveUp.hidden = false;
	}
	$("#done", root).onclick = finish;
	// Escape and a phone's Back button act like Done. Once Done has failed and "Never mind" is on
	// offer, they act like that, and close the dialog.
	root.oncancel = (event) => {
		if (!giveUp.hidden) return;
		event.preventDefault();
		finish();
	};

	/** @param {State} state */
	function drawContent(state) {
		const { terms, locks } = state.table;
		/** @type {HTMLFieldSetElement} */ ($("#terms", root)).disabled = Boolean(locks.terms);
		offer($("#terms-note", root), locks.terms);
		for (const control of controls) {
			control.disabled = Boolean(locks[control.name]) || (control === cash && !terms.stake);
		}
		write($("#cash-note", root), locks.cash ?? say("page.cash_detail"));
		write($("#goal-label", root), say(terms.rounds ? "page.rounds_to_play" : "page.wins_needed"));
		showDependentFields(root, (name) => settingNamed(name).current(state));
		drawNumbers(state);
		fields.draw(state);
		drawStakes(state);
	}

	/** @type {Draw} */
	function draw(state) {
		if (!state.you.host) closeDialog(root);
		if (isOpen(root)) drawContent(state);
	}

	function open() {
		giveUp.hidden = true;
		openDialog(root);
		fields.reset();
		drawContent(app.store.state);
	}

	return { draw, open };
}

/** @param {string} name */
const settingNamed = (name) => SPECIAL_SETTINGS[name] ?? plainSetting(name);

/**
 * A setting that is one field of the table's options, rules or terms.
 * @param {string} name
 * @returns {Setting}
 */
const plainSetting = (name) => ({
	current({ table: { options, terms } }) {
		/** @type {Record<string, any>} */
		const all = { ...terms, ...terms.rules, ...options };
		if (!(name in all)) throw new Error(`The table has no option, rule or term named ${name}`);
		return all[name];
	},
	request(value, { table }) {
		const change = { [name]: value };
		if (name in table.options) return setOption(table, change);
		if (!(name in table.terms.rules)) return setTerms(table, change);
		const rules = { ...table.terms.rules, ...change };
		// The server refuses a special rule for three wilds when the dice have no wild face.
		return setTerms(table, { rules: rules.wild ? rules : { ...rules, three_wilds: "steal" } });
	},
});

/**
 * The picker for one digit of the numbering.
 * @param {number} place 0 for L, 1 for C and 2 for R.
 * @returns {Setting}
 */
const numberSetting = (place) => ({
	current: ({ table }) => table.options.numbering?.[place] ?? null,
	request: (number, { table }) =>
		setOption(table, { numbering: withNumber(table.options.numbering ?? "123", place, number) }),
});

/**
 * The controls that do not map on to a single field, by their `name`.
 * @type {Record<string, Setting>}
 */
const SPECIAL_SETTINGS = {
	// The table's name has a request of its own.
	name: {
		current: ({ table }) => table.name,
		request: (name) => ({ type: "setname", name }),
	},
	// The stake is sent as typed, for the server to parse. Removing it also turns cash off.
	stake: {
		current: ({ table }) => table.stake,
		request: (stake, { table }) =>
			setTerms(table, { stake, cash: table.terms.cash && Boolean(stake.trim()) }),
	},
	// The numbering is a list of the common ones, and a picker for each of its digits.
	numbering: {
		current: ({ table }) => numberingChoice(table.options.numbering),
		request: (choice, { table }) => setOption(table, { numbering: numberingFor(choice) }),
	},
	number_L: numberSetting(0),
	number_C: numberSetting(1),
	number_R: numberSetting(2),
	// The evening's length is two controls. `until` picks the term, `first_to` or `rounds`, and
	// `goal` gives its number.
	until: {
		current: ({ table }) => lengthKind(table),
		request: (kind, { table }) => setLength(table, kind, Math.max(goal(table), table.played + 1)),
	},
	goal: {
		current: ({ table }) => goal(table),
		request: (count, { table }) => setLength(table, lengthKind(table), count),
	},
};

/**
 * @param {Replies.Overview} table
 * @param {Partial<Replies.Options>} change
 * @returns {Requests.SetOptions}
 */
const setOption = (table, change) => ({
	type: "setoptions",
	options: { ...table.options, ...change },
});

/**
 * The request that changes some terms. It replaces all of them, so it repeats the unchanged ones.
 * @param {Replies.Overview} table
 * @param {Partial<Requests.SetTerms>} change
 * @returns {Requests.SetTerms}
 */
const setTerms = (table, change) => ({
	type: "setterms",
	...table.terms,
	stake: table.stake,
	...change,
});

/** @param {Replies.Overview} table */
const lengthKind = ({ terms }) => (terms.first_to ? "first_to" : terms.rounds ? "rounds" : null);

/** @param {Replies.Overview} table */
const goal = ({ terms, played }) => terms.first_to ?? terms.rounds ?? played + 3;

/** @param {Replies.Overview} table @param {string | null} kind @param {number} count */
const setLength = (table, kind, count) =>
	setTerms(table, {
		first_to: kind === "first_to" ? count : null,
		rounds: kind === "rounds" ? count : null,
	});

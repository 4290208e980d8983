// The host's settings.
import { closeDialog, isOpen, openDialog } from "../lib/dialogs.js";
import { $, offer, showField, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { createFields } from "./fields.js";

/** @param {string} name @returns {HTMLInputElement} */
const control = (name) => $(`#settings [name=${name}]`);

/** @param {App} app @returns {Draw} */
export function createSettings(app) {
	/** @type {HTMLDialogElement} */
	const dialog = $("#settings");
	const fields = createFields(app, [...termFields(), ...optionFields()]);

	for (const button of $("#stakes").querySelectorAll("button")) {
		button.onclick = () => {
			control("stake").value = button.value;
			control("stake").dispatchEvent(new Event("change"));
		};
	}
	$("#change-rules").onclick = $("#open-settings").onclick = () => {
		$("#give-up").hidden = true;
		openDialog(dialog);
		draw(app.store.state);
		fields.reset();
	};
	$("#done").onclick = async () => {
		if (await fields.finish()) closeDialog(dialog);
		else $("#give-up").hidden = false;
	};
	// Escape and a phone's Back are Done the first time, and "Never mind" the second.
	dialog.oncancel = (event) => {
		if (!$("#give-up").hidden) return;
		event.preventDefault();
		$("#done").click();
	};

	/** @param {State} state */
	function draw(state) {
		const { terms, locks, ante } = state.table;
		/** @type {HTMLFieldSetElement} */ ($("#terms")).disabled = Boolean(locks.terms);
		offer($("#terms-note"), locks.terms);
		control("stake").disabled = $("#stakes").hidden = Boolean(locks.stake);
		control("cash").disabled = Boolean(locks.cash) || !terms.stake;
		write($("#ante"), locks.stake ?? (terms.stake ? ante : say("page.stake_example")));
		write($("#cash-note"), locks.cash ?? say("page.cash_detail"));
		write($("#goal-label"), say(terms.rounds ? "page.rounds_to_play" : "page.wins_needed"));
		showField(control("three_wilds"), terms.rules.wild);
		showField(control("goal"), Boolean(terms.first_to ?? terms.rounds));
		showField(control("numbering"), terms.real_dice);
		fields.draw(state);
	}

	return (state) => {
		if (!state.you.host) closeDialog(dialog);
		if (isOpen(dialog)) draw(state);
	};
}

/** @typedef {import("./fields.js").Field} Field */

/** @returns {Field[]} */
function termFields() {
	/** @param {string} name @param {(table: Replies.Overview) => ReturnType<Field["inForce"]>} inForce
	 * @param {(value: any, table: Replies.Overview) => Partial<Requests.SetTerms>} change @returns {Field} */
	const term = (name, inForce, change) => ({
		control: control(name),
		inForce: ({ table }) => inForce(table),
		request: (value, { table }) => ({
			type: "setterms",
			...table.terms,
			stake: table.stake,
			...change(value, table),
		}),
	});
	/** @param {keyof Replies.Rules} name */
	const rule = (name) =>
		term(
			name,
			({ terms }) => terms.rules[name],
			(value, { terms }) => {
				const rules = { ...terms.rules, [name]: value };
				return { rules: rules.wild ? rules : { ...rules, three_wilds: "steal" } };
			},
		);
	/** @param {Replies.Overview} table */
	const until = ({ terms }) => (terms.first_to ? "first_to" : terms.rounds ? "rounds" : "");
	/** @param {Replies.Overview} table */
	const goal = ({ terms, played }) => terms.first_to ?? terms.rounds ?? played + 3;
	/** @param {string} kind @param {number} count */
	const length = (kind, count) => ({
		first_to: kind === "first_to" ? count : null,
		rounds: kind === "rounds" ? count : null,
	});
	return [
		.../** @type {const} */ (["chips", "wild", "three_wilds", "dot_to_win"]).map(rule),
		term(
			"stake",
			({ stake }) => stake,
			(stake, { terms }) => ({ stake, cash: terms.cash && Boolean(stake.trim()) }),
		),
		term(
			"cash",
			({ terms }) => terms.cash,
			(cash) => ({ cash }),
		),
		term("until", until, (kind, table) => length(kind, Math.max(goal(table), table.played + 1))),
		term("goal", goal, (count, table) => length(until(table), count)),
		term(
			"real_dice",
			({ terms }) => terms.real_dice,
			(real_dice) => ({ real_dice }),
		),
	];
}

/** @returns {Field[]} */
function optionFields() {
	/** @param {keyof Replies.Options} name @param {(value: any) => unknown} read @returns {Field} */
	const option = (name, read) => ({
		control: control(name),
		inForce: ({ table }) => table.options[name],
		request: (value, { table }) => ({
			type: "setoptions",
			options: { ...table.options, [name]: read(value) },
		}),
	});
	return [
		{
			control: control("name"),
			inForce: ({ table }) => table.name,
			request: (name) => ({ type: "setname", name }),
		},
		option("numbering", (value) => value || null),
		option("pace", String),
		option("timer", Number),
		option("odds", Boolean),
		option("locked", Boolean),
	];
}

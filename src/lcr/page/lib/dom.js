// Small helpers for the page. Text only ever goes in as text, never as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function $(selector, within = document) {
	const found = within.querySelector(selector);
	if (!found) throw new Error(`The page has no ${selector}`);
	return /** @type {T} */ (found);
}

/** @param {string} tag @param {string} [className] @param {...(Node | string)} children */
export function make(tag, className = "", ...children) {
	const element = document.createElement(tag);
	element.className = className;
	element.append(...children);
	return element;
}

/** `replaceChildren`, which came too late for TVs.
 * @param {Element} parent @param {...(Node | string)} children */
export function fill(parent, ...children) {
	parent.textContent = "";
	parent.append(...children);
}

/** Leaves equal text alone, which a screen reader might otherwise say again.
 * @param {Element} element @param {string | number} text */
export function write(element, text) {
	if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Show an element with this text, or hide it when there is none.
 * @param {HTMLElement} element @param {string | false | null | undefined} text */
export function offer(element, text) {
	element.hidden = !text;
	write(element, text || "");
}

/** Show a field only where it means something. @param {HTMLElement} control @param {boolean} applies */
export function showField(control, applies) {
	/** @type {HTMLElement} */ (control.closest(".field")).hidden = !applies;
}

/** Keep one child for each key, in order, reusing children so that focus stays where it is.
 * @param {HTMLElement} parent @param {string[]} keys @param {(key: string) => HTMLElement} create */
export function keep(parent, keys, create) {
	const children = /** @type {HTMLElement[]} */ ([...parent.children]);
	const old = new Map(children.map((child) => [child.dataset.key, child]));
	const wanted = keys.map((key) => {
		const child = old.get(key) ?? create(key);
		child.dataset.key = key;
		return child;
	});
	if (wanted.length !== children.length || wanted.some((child, n) => child !== children[n])) {
		const focused = document.activeElement;
		fill(parent, ...wanted);
		if (focused instanceof HTMLElement && parent.contains(focused)) focused.focus();
	}
	return wanted;
}

/** @param {HTMLSelectElement} select @param {string[]} choices
 * @param {string} [none] The label of a first, empty choice. */
export function choose(select, choices, none) {
	const [chosen, values] = [select.value, none ? ["", ...choices] : choices];
	keep(select, values, (value) => new Option(value, value));
	if (none) write(select.options[0], none);
	const index = Math.max(0, values.indexOf(chosen));
	if (select.selectedIndex !== index) select.selectedIndex = index; // setting it costs a layout
}

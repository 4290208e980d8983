// Small helpers for finding, making and changing elements. They insert strings only as text and
// never as markup, so a name that a player types cannot become part of the page's HTML.

/**
 * Find the first element inside `root` that matches the selector, or throw if there is none.
 * `root` has no default, because a component may look only inside its own root element.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {T}
 */
export function $(selector, root) {
	const found = root.querySelector(selector);
	if (!found) throw new Error(`The page has no ${selector}`);
	return /** @type {T} */ (found);
}

/**
 * Find every element inside `root` that matches the selector.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {T[]}
 */
export const $$ = (selector, root) => /** @type {T[]} */ ([...root.querySelectorAll(selector)]);

/** @param {string} tag @param {string} [className] @param {...(Node | string)} children */
export function make(tag, className = "", ...children) {
	const element = document.createElement(tag);
	element.className = className;
	element.append(...children);
	return element;
}

/**
 * Replace an element's children. The built-in `replaceChildren` does the same, but the browsers of
 * older TVs (Chromium 85) lack it.
 * @param {Element} parent
 * @param {...(Node | string)} children
 */
export function fill(parent, ...children) {
	parent.textContent = "";
	parent.append(...children);
}

/**
 * Set an element's text, unless it has that text already. Setting the same text again could make
 * a screen reader repeat it.
 * @param {Element} element
 * @param {string | number} text
 */
export function write(element, text) {
	if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * Show an element with this text, or hide the element when there is no text.
 * @param {HTMLElement} element
 * @param {string | false | null | undefined} text
 */
export function offer(element, text) {
	element.hidden = !text;
	write(element, text || "");
}

/**
 * Do a control's slow work, unless it is still busy with that from an earlier tap.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} work
 */
export async function whileBusy(control, work) {
	if (control.hasAttribute("aria-busy")) return;
	control.setAttribute("aria-busy", "true");
	await work().finally(() => control.removeAttribute("aria-busy"));
}

/**
 * Add each class whose value is truthy, and remove the others.
 * @param {Element} element
 * @param {Record<string, unknown>} classes
 */
export function toggleClasses(element, classes) {
	for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, Boolean(on));
}

/**
 * Set CSS custom properties to lengths in pixels: `{die: 40}` sets `--die: 40px`.
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths
 */
export function setLengths(element, lengths) {
	for (const [name, px] of Object.entries(lengths)) {
		element.style.setProperty(`--${name}`, `${px}px`);
	}
}

/**
 * Give `parent` exactly one child for each key, in the keys' order, and return those children.
 * A child whose key is still wanted is reused, so it keeps its keyboard focus and its animations.
 * @param {HTMLElement} parent
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} create Makes the child for a key that is new.
 */
export function syncChildren(parent, keys, create) {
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

/**
 * Give `parent` one button for each choice, and return those buttons. Labels must differ.
 * @param {HTMLElement} parent
 * @param {{label: string, onPress: () => unknown}[]} choices
 */
export function syncButtons(parent, choices) {
	const labels = choices.map(({ label }) => label);
	const buttons = syncChildren(parent, labels, (label) => make("button", "", label));
	buttons.forEach((button, n) => {
		button.onclick = choices[n].onPress;
	});
	return buttons;
}

/**
 * The keys "0", "1", "2" and so on, for `syncChildren` when only the number of children matters.
 * @param {number} count
 */
export const indexKeys = (count) => [...Array(count).keys()].map(String);

/**
 * Set the options of a drop-down list. The selected option stays selected if it is still offered.
 * @param {HTMLSelectElement} select
 * @param {string[]} choices
 * @param {string} [placeholder] The label of an extra first option, whose value is empty.
 */
export function setOptions(select, choices, placeholder) {
	const [chosen, values] = [select.value, placeholder ? ["", ...choices] : choices];
	syncChildren(select, values, (value) => new Option(value, value));
	if (placeholder) write(select.options[0], placeholder);
	const index = Math.max(0, values.indexOf(chosen));
	// Setting the index makes the browser lay the page out again, even if the index is unchanged.
	if (select.selectedIndex !== index) select.selectedIndex = index;
}

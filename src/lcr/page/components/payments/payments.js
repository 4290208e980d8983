// The list of who pays whom at the end of the evening. The payments of this device's players come
// first, and are highlighted unless they are the only ones.
import { make, syncChildren, write } from "../../lib/dom.js";
import { myPayments } from "../../state/selectors.js";

/** @param {HTMLElement} root @returns {Component} */
export const createPayments = (root) => ({
	draw(state) {
		const [{ table }, mine] = [state, myPayments(state)];
		root.hidden = !table.over;
		const order = [...new Set([...mine, ...table.payments.keys()])];
		syncChildren(root, order.map(String), () => make("li")).forEach((line, n) => {
			write(line, table.payments[order[n]]);
			line.classList.toggle("mine", n < mine.length && mine.length < order.length);
		});
		root.style.setProperty("--columns", String(Math.ceil(Math.sqrt(order.length / 7))));
	},
});

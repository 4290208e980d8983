// Tells people that the host has changed. The table's owner (its first host) gets a card with a
// button to take the role back. Anyone else who gains or loses the role gets a toast.
import { $, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createNewHost(root, { store, send, warn }) {
	$("#take-it-back", root).onclick = () => send({ type: "takeover" });
	$("#leave-it", root).onclick = () => store.dispatch({ type: "accept_new_host" });

	return {
		draw({ table, you, acceptsNewHost }, before) {
			const replaced =
				you.owner && !you.host && !acceptsNewHost && !you.seats.includes(table.host ?? "");
			root.hidden = !replaced;
			const who = table.host
				? say("page.new_host", { host: table.host })
				: say("page.new_host_device");
			write($("p", root), replaced ? who : "");
			if (!before.you) return;
			if (you.host && !before.you.host) warn(say("page.now_host"));
			else if (before.you.host && !you.host && !you.owner) warn(say("page.no_longer_host"));
		},
	};
}

// The button with which a guest becomes the host, when the host has been away for a while. The
// table's owner (its first host) does not get this button, but has "Be the host again" in the menu.
import { say } from "../../lib/words.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createTakeOver(root, { send, announce }) {
	root.onclick = () => send({ type: "takeover" });
	return {
		draw({ you }, before) {
			root.hidden = !you.may_take_over || you.owner;
			const isNew = before.you && !before.you.may_take_over && before.you.host === you.host;
			if (isNew && !root.hidden) announce(say("page.can_take_over"));
		},
	};
}

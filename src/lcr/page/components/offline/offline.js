// The notice that says "Loading" at first, and "Reconnecting" whenever the connection is down.
import { write } from "../../lib/dom.js";
import { say, sentences } from "../../lib/words.js";
import { changed } from "../../state/selectors.js";

/** @param {HTMLElement} root @returns {Component} */
export const createOffline = (root) => ({
	draw(state, before) {
		const { connection, goodbye } = state;
		if (connection === "loading" || !changed(state, before, "connection", "goodbye")) return;
		const reason = goodbye?.message ?? "";
		const lost = connection === "lost" || connection === "long_lost";
		const advice = connection === "long_lost" && !reason && say("page.still_reconnecting");
		write(root, lost ? sentences(reason, say("page.reconnecting"), advice) : "");
	},
});

// The card on which the host accepts or declines a claim, or blocks the device that made it. A claim
// is a request to move a seat to another device. If several are waiting, the card shows the oldest.
import { $, write } from "../../lib/dom.js";
import { isolate, say, sentences } from "../../lib/words.js";
import { deviceOf, isMine } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createApprove(root, { send, sendIfSure }) {
	const [text, accept, decline] = [$("p", root), $("#accept", root), $("#decline", root)];
	const block = $("#block", root);
	return {
		draw(state) {
			const [claim] = state.you.claims;
			root.hidden = !claim;
			if (!claim) return write(text, "");
			const { device, name, was, seats } = claim;
			// A seat on the host's own device, as in a table that was opened from a file, needs no warning.
			const connected = Boolean(deviceOf(state, name)) && !isMine(state, name);
			const question = say(questionKey(claim), { player: name, was });
			write(text, sentences(question, connected && say("page.claim_connected", { player: name })));
			write(accept, say("page.accept", { player: name }));
			// The next claim uses the same buttons. This tells the tap guard that they have changed,
			// so that a double tap cannot answer two claims.
			for (const button of [accept, decline, block]) button.dataset.means = device + name;
			accept.onclick = () => send({ type: "accept", name, device });
			decline.onclick = () => send({ type: "decline", device });
			block.onclick = () => {
				const players = seats.map(isolate).join(", ");
				const detail = players ? say("page.block_seated", { players }) : say("page.block_detail");
				const asked = { question: say("page.block_question"), detail, yes: say("page.block_yes") };
				sendIfSure(asked, { type: "block", device });
			};
		},
	};
}

/** @param {Replies.Claim} claim */
function questionKey({ was, sit }) {
	if (was) return "page.claim_same_person";
	return sit ? "page.claim_return" : "page.claim_question";
}

// When the host is away, or somebody else has become the host.
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** @param {App} app @returns {Draw} */
export function createHosting({ store, send, announce, warn }) {
	for (const button of ["#take-over", "#take-it-back", "#take-back"]) {
		$(button).onclick = () => send({ type: "takeover" });
	}
	$("#leave-it").onclick = () => store.dispatch({ type: "accept_new_host" });

	return ({ table, you, acceptsNewHost }, before) => {
		$("#take-over").hidden = !you.may_take_over || you.owner;
		const replaced =
			you.owner && !you.host && !acceptsNewHost && !you.seats.includes(table.host ?? "");
		$("#new-host").hidden = !replaced;
		const who = table.host
			? say("page.new_host", { host: table.host })
			: say("page.new_host_device");
		write($("#new-host p"), replaced ? who : "");
		if (!before.you) return;
		if (you.host && !before.you.host) warn(say("page.now_host"));
		else if (before.you.host && !you.host && !you.owner) warn(say("page.no_longer_host"));
		else if (you.may_take_over && !before.you.may_take_over && !you.owner) {
			announce(say("page.can_take_over"));
		}
	};
}

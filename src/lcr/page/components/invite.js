// The invite: its QR code and link, and help when phones cannot connect.
import { spoken } from "../lib/device.js";
import { $, choose, showField, write } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { changed } from "../state/selectors.js";
import { createFields } from "./fields.js";

/** @param {App} app @returns {Draw} */
export function createInvite(app) {
	/** @type {[HTMLImageElement, HTMLInputElement, HTMLSelectElement]} */
	const [qr, link, address] = [$("#invite img"), $("#link"), $("#address")];
	const fields = createFields(app, [
		{
			control: address,
			inForce: ({ invite }) => invite && new URL(invite).hostname,
			request: (address) => ({ type: "setaddress", address }),
		},
	]);
	// Plain http has no `navigator.clipboard`.
	$("#copy").onclick = () => {
		link.select();
		app.warn(say(document.execCommand("copy") ? "page.copied" : "page.not_copied"));
	};
	qr.onerror = () => qr.removeAttribute("src"); // so the next drawing tries again

	return (state, before) => {
		if (!changed(state, before, "table", "you", "invite", "addresses", "link")) return;
		const { table, invite, addresses, code } = state;
		const url = invite ? new URL(invite) : null;
		$("#invite").hidden = table.over && !state.you.host;
		qr.hidden = $("#sharing").hidden = !url;
		const picture = `/${code}/qr.svg?address=${url?.hostname}`;
		if (url && qr.getAttribute("src") !== picture) qr.src = picture;
		if (link.value !== invite) link.value = invite ?? "";
		write($("#invite h2"), say(url ? "page.scan_to_join" : "page.only_this_computer"));
		write(
			$("#invite .quiet"),
			url ? say("page.or_type", { address: url.host }) : say("page.no_network"),
		);
		write($("#code"), spoken(code));
		showField(address, addresses.length > 1);
		choose(address, addresses);
		fields.draw(state);
	};
}

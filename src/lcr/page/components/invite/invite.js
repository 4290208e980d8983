// The card that invites guests: a QR code, a link and the table's code. The host also gets help
// for when phones cannot connect.
import { formatCode } from "../../lib/device.js";
import { $, setOptions, write } from "../../lib/dom.js";
import { createFields, showField } from "../../lib/fields.js";
import { say } from "../../lib/words.js";
import { changed } from "../../state/selectors.js";

/** @param {HTMLElement} root @param {App} app @returns {Component} */
export function createInvite(root, app) {
	/** @type {[HTMLImageElement, HTMLInputElement, HTMLSelectElement]} */
	const [qr, link, address] = [$("img", root), $("#link", root), $("#address", root)];
	const fields = createFields(app, [
		{
			control: address,
			current: ({ invite }) => invite && new URL(invite).hostname,
			request: (address) => ({ type: "setaddress", address }),
		},
	]);
	// This uses the old `execCommand`, because `navigator.clipboard` is missing on plain http.
	$("#copy", root).onclick = () => {
		link.select();
		app.warn(say(document.execCommand("copy") ? "page.copied" : "page.not_copied"));
	};
	// If the QR code fails to load, removing its address makes `draw` request it again.
	qr.onerror = () => qr.removeAttribute("src");

	/** @type {Draw} */
	function draw(state, before) {
		if (!changed(state, before, "table", "you", "invite", "addresses", "connection")) return;
		const { table, invite, addresses, code } = state;
		const url = invite ? new URL(invite) : null;
		root.hidden = table.over && !state.you.host;
		qr.hidden = $("#sharing", root).hidden = !url;
		const picture = `/${code}/qr.svg?address=${url?.hostname}`;
		if (url && qr.getAttribute("src") !== picture) qr.src = picture;
		if (link.value !== invite) link.value = invite ?? "";
		write($("h2", root), say(url ? "page.scan_to_join" : "page.only_this_computer"));
		write(
			$(".quiet", root),
			url ? say("page.or_type", { address: url.host }) : say("page.no_network"),
		);
		write($("#code", root), formatCode(code));
		showField(address, addresses.length > 1);
		setOptions(address, addresses);
		fields.draw(state);
	}

	return { draw };
}

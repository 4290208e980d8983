// The drop-down list of languages. Picking one loads the page again with `?language=` in its
// address. The server, or the pocket edition's loader, then remembers the choice.
import { $ } from "../../lib/dom.js";

/** @param {HTMLElement} root */
export function createLanguage(root) {
	// Once the choice has been remembered, the parameter is removed from the address. Otherwise a
	// shared link would change someone else's language, and Back could undo a later choice.
	const address = new URL(location.href);
	if (address.searchParams.has("language") && navigator.cookieEnabled) {
		address.searchParams.delete("language");
		history.replaceState(null, "", address.href);
	}
	/** @type {HTMLSelectElement} */
	const select = $("select", root);
	select.onchange = () => {
		const wanted = new URL(location.href);
		wanted.searchParams.set("language", select.value);
		location.replace(wanted.href);
	};
}

// Choosing another language. The address asks for it, and whatever makes the page remembers it.

export function offerLanguages() {
	const address = new URL(location.href);
	// Once remembered it leaves the address, so that a shared link or Back does not choose again.
	if (address.searchParams.has("language") && navigator.cookieEnabled) {
		address.searchParams.delete("language");
		history.replaceState(null, "", address.href);
	}
	for (const select of document.querySelectorAll(".language select")) {
		select.addEventListener("change", () => {
			const wanted = new URL(location.href);
			wanted.searchParams.set("language", /** @type {HTMLSelectElement} */ (select).value);
			location.replace(wanted.href);
		});
	}
}

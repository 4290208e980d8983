// The front page's button that adds the game to the home screen.
import { $ } from "../../../page/lib/dom.js";

/** Shows the button whenever the browser says that it can install the game. */
export function offerInstall() {
	const button = $("#install", document);
	addEventListener("beforeinstallprompt", (event) => {
		event.preventDefault();
		button.hidden = false;
		button.onclick = () => {
			button.hidden = true; // The browser allows only one call of `prompt` for each event.
			/** @type {Event & {prompt(): void}} */ (event).prompt();
		};
	});
}

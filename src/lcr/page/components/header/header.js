// The bar at the top of the table's page: the title, and the buttons for sound, help and the menu.
import { $, write } from "../../lib/dom.js";
import { say } from "../../lib/words.js";
import { createLanguage } from "../language/language.js";
import { createSound } from "../sound/sound.js";

/**
 * @param {HTMLElement} root
 * @param {App} app
 * @param {{openHowToPlay: () => void, openMenu: () => void}} others
 */
export function createHeader(root, { store }, { openHowToPlay, openMenu }) {
	createLanguage($(".language", root));
	$("#how", root).onclick = openHowToPlay;
	$("#open-menu", root).onclick = () => store.state.table && openMenu();

	/** @type {Draw} */
	function draw({ table, turn, you }) {
		const round = turn && say("label.round", { number: table.played + 1 });
		write($("#title", root), round || table.name || say("page.name"));
		write($("#subtitle", root), you.host_is_here ? table.summary : say("page.host_is_away"));
	}

	return { draw, sound: createSound($("#sound", root), store) };
}

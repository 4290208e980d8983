// The button that gives the host the whole table as one .lcr file.
import { backend } from "../../lib/backend.js";
import { whileBusy, write } from "../../lib/dom.js";
import { shareOrDownload } from "../../lib/files.js";
import { say } from "../../lib/words.js";

/** @param {HTMLElement} root @param {App} app */
export function createSaveTable(root, { store, warn }) {
	async function save() {
		write(root, say("page.saving_table"));
		const content = await backend
			.file("table.lcr")
			.finally(() => write(root, say("page.save_table")));
		const name = `${store.state.table.name || say("page.name")} ${today()}.lcr`;
		await shareOrDownload(new File([content], name, { type: content.type }));
	}

	root.onclick = () => whileBusy(root, save).catch(({ message }) => warn(message));
}

/** The local date as in "2027-01-31", so that saved files sort by age. */
function today() {
	const now = new Date();
	return new Date(now.getTime() - 60000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

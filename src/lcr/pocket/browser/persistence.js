// Finding out whether this browser can store tables, and asking it never to erase them.
import { say } from "../../page/lib/words.js";
import { testStorage } from "./database.js";

/** @type {Promise<string> | undefined} */
let problem;

/** Resolves to a sentence that says why tables cannot be stored, or to "" if they can. The test
 * runs once for each page load. */
export function storageProblem() {
	problem ??= testStorage().then(
		() => "",
		(error) => say(error?.name === "QuotaExceededError" ? "pocket.full" : "pocket.no_storage"),
	);
	return problem;
}

/** Asks the browser not to erase this site's data when the device runs short of space. Firefox
 * shows the user a prompt, and other browsers decide by themselves. */
export const requestPersistence = () => navigator.storage?.persist?.().catch(() => false);

// Whether this browser can be trusted with the quarters, and saying so when it cannot.
import { $, offer } from "../../page/lib/dom.js";
import { say } from "../../page/lib/words.js";
import { tryStorage } from "./storage.js";

/** @type {Promise<string> | undefined} */
let trouble;

/** Why tables cannot be stored, or nothing if they can. */
export function storageTrouble() {
	trouble ??= tryStorage().then(
		() => "",
		(error) => say(error?.name === "QuotaExceededError" ? "pocket.full" : "pocket.no_storage"),
	);
	return trouble;
}

/** Firefox puts the question to the person, and the others decide for themselves. */
export const askToKeep = () => navigator.storage?.persist?.().catch(() => false);

/** Beside the button that deals. @param {Replies.Overview["terms"]} terms */
export async function warnOfStorage({ stake, cash }) {
	const [reason, kept] = await Promise.all([storageTrouble(), navigator.storage?.persisted?.()]);
	offer($("#storage"), reason || (stake && !cash && !kept && say("pocket.not_promised")));
	$("#storage").className = reason ? "reason" : "quiet";
}

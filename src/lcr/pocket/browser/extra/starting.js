// The front page's status line, which says whether the game is loading, ready or unable to start.
import { $, write } from "../../../page/lib/dom.js";
import { say } from "../../../page/lib/words.js";
import { offerReload } from "./again.js";
import { hideProgress } from "./progress.js";

/** How long the status waits to hear whether the game can start without a network. */
const CACHING_MS = 5000;

/** Updates the status once Python has started, or has failed to.
 * @param {Promise<unknown>} started Resolves when Python is running.
 * @param {Promise<boolean>} worksOffline Whether the game can now start without a network. */
export function showStartup(started, worksOffline) {
	const status = $("#starting [role=status]", document);
	// If the player opens a table in the meantime, the table's page replaces this one, and reports
	// any failure itself.
	const isShowing = () => status.isConnected;
	/** @param {boolean} offline */
	function showReady(offline) {
		write(status, say(offline ? "pocket.ready_offline" : "pocket.ready_online"));
		if (isShowing()) hideProgress();
	}
	started.then(
		async () => {
			// The game can be played already, however long the offline copy takes to arrive.
			const meanwhile = setTimeout(showReady, CACHING_MS, false);
			showReady(await worksOffline);
			clearTimeout(meanwhile);
		},
		({ reason, message }) => {
			if (!isShowing()) return;
			document.documentElement.classList.add("stopped");
			status.className = "reason";
			write(status, message);
			offerReload(reason);
		},
	);
}

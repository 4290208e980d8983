// The bar that shows how much of Python has been downloaded, on whichever page is showing.

// The download fills only this much of the bar. The rest stands for starting Python, which takes
// a noticeable time but reports no progress.
const DOWNLOAD_SHARE = 0.8;

/** The bar is looked up each time, because the table's page may have replaced the front page. */
const findBar = () => document.getElementById("pocket-progress");

/** @param {number} share The fraction of the download that has arrived, from 0 to 1. */
export function showProgress(share) {
	findBar()?.setAttribute("value", String(DOWNLOAD_SHARE * share));
}

/** Hides the bar but keeps its space, so that the controls below it do not move. */
export function hideProgress() {
	findBar()?.style.setProperty("visibility", "hidden");
}

// Handing a file to the user.
import { make } from "./dom.js";

/** Save a file among the browser's downloads. @param {File} file */
export function download(file) {
	Object.assign(make("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/**
 * On a phone or tablet, offer the file in the share sheet. Download it if there is no such sheet,
 * or if the browser refuses. Chrome does that for a kind of file that it does not know, and every
 * browser does once the user's tap is a few seconds old.
 * @param {File} file
 */
export async function shareOrDownload(file) {
	const files = [file];
	const hasSheet = matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files });
	if (!hasSheet) return download(file);
	await navigator.share({ files }).catch(({ name }) => name === "AbortError" || download(file));
}

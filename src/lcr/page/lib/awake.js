// Keeping the screen on. Only a secure page can ask for that, so on plain http a blank video plays.
import { $ } from "./dom.js";

export function stayAwake() {
	// Before iOS 18.4, a page on the home screen gets a lock that does nothing (WebKit bug 254545).
	const { wakeLock, standalone } = /** @type {Navigator & {standalone?: boolean}} */ (navigator);
	const asks = [wakeLock && lockScreen(), (!wakeLock || standalone) && playVideo()];
	function renew() {
		for (const ask of asks) if (ask && !document.hidden) ask().catch(() => {});
	}
	// Either ends when the page is hidden, and WebKit begins neither without a gesture.
	for (const chance of ["visibilitychange", "click", "keydown"]) {
		document.addEventListener(chance, renew, true);
	}
	renew();
}

function lockScreen() {
	/** @type {WakeLockSentinel | undefined} */
	let lock;
	return async () => {
		if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
	};
}

/** Each engine has its own idea of a video that someone is watching. For Chromium it covers a fifth
 * of the screen, for Firefox it has a sound track, and for WebKit it is neither muted nor looping. */
function playVideo() {
	/** @type {HTMLVideoElement} */
	const video = $("#awake");
	const { vendor, audioSession } = /** @type {Navigator & {audioSession?: {type: string}}} */ (
		navigator
	);
	video.muted = !vendor.startsWith("Apple");
	if (audioSession) audioSession.type = "ambient"; // leaves the party's music playing
	video.ontimeupdate = () => {
		if (video.currentTime > video.duration / 2) video.currentTime = 0;
	};
	video.src = video.dataset.src ?? "";
	video.hidden = false;
	return () => video.play();
}

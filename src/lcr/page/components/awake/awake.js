// Keeps the screen from going to sleep during a game. Browsers offer a wake lock only to secure
// pages. On plain http, this component plays an invisible, silent video, which has the same effect.

/** @param {HTMLVideoElement} root */
export function stayAwake(root) {
	// Before iOS 18.4, a page that was added to the home screen (`standalone`) gets a wake lock that
	// does nothing (WebKit bug 254545). Such a page plays the video as well.
	const { wakeLock, standalone } = /** @type {Navigator & {standalone?: boolean}} */ (navigator);
	const asks = [wakeLock && lockScreen(), (!wakeLock || standalone) && playVideo(root)];
	function renew() {
		for (const ask of asks) if (ask && !document.hidden) ask().catch(() => {});
	}
	// The lock and the video both stop when the page is hidden, and WebKit starts neither of them
	// without a tap or a key press. So they are requested again after each of these events.
	for (const type of ["visibilitychange", "click", "keydown"]) {
		addEventListener(type, renew, true);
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

/**
 * Prepare the video, and return a function that plays it. A browser keeps the screen on only for a
 * video that someone seems to be watching. In Chromium it must cover a fifth of the screen, and in
 * Firefox it must have a sound track. In WebKit it must be neither muted nor looping, so this
 * script rewinds it before it ends.
 * @param {HTMLVideoElement} video
 */
function playVideo(video) {
	const { vendor, audioSession } = /** @type {Navigator & {audioSession?: {type: string}}} */ (
		navigator
	);
	video.muted = !vendor.startsWith("Apple");
	// An "ambient" session lets music from other apps go on playing on the same phone.
	if (audioSession) audioSession.type = "ambient";
	video.ontimeupdate = () => {
		if (video.currentTime > video.duration / 2) video.currentTime = 0;
	};
	video.src = video.dataset.src ?? "";
	video.hidden = false;
	return () => video.play();
}

// Whether to animate.

/** Movement is left out when the user's system asks for reduced motion, or the tab is hidden. */
export const skipsMotion = () =>
	matchMedia("(prefers-reduced-motion: reduce)").matches || document.hidden;

// Sound effects and the spoken commentary, with the buttons that turn them on and off.
import { choose } from "../../lib/device.js";
import { $, write } from "../../lib/dom.js";
import { locale, say } from "../../lib/words.js";
import { isSpeaking } from "../../state/selectors.js";

/**
 * Each tune is a list of pitches in hertz, and the number of seconds from one note to the next.
 * @type {Record<string, [number[], number]>}
 */
const TUNES = {
	dice: [[190, 250, 170, 230, 200], 0.07],
	drum: [[110, 120, 110, 130, 120, 140, 130, 150], 0.06],
	chip: [[1500, 1900], 0.05],
	turn: [[660, 880], 0.13],
	back: [[520, 660, 780, 1040], 0.08],
	miss: [[330, 294], 0.16],
	win: [[523, 659, 784, 1047, 784, 1047], 0.15],
};

/** @param {HTMLElement} root @param {Store} store */
export function createSound(root, store) {
	/** @type {AudioContext | undefined} */
	let audio;
	let hasSpoken = false;

	/** @param {string} tune */
	function play(tune) {
		if (audio?.state === "running" && !store.state.muted) playNotes(audio, ...TUNES[tune]);
	}

	/**
	 * Read words aloud. Any unfinished sentence is cut off, so that the commentary never falls behind.
	 * @param {string} words
	 * @param {boolean} [next] Let that sentence finish instead.
	 */
	function speak(words, next = false) {
		if (!window.speechSynthesis || !isSpeaking(store.state)) return;
		if (!next) speechSynthesis.cancel();
		speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: locale() }));
	}

	function toggleSpeech() {
		choose(store, "speaking", !isSpeaking(store.state));
		if (store.state.speaking) speak(say("page.commentary_on"));
		else speechSynthesis.cancel();
	}

	function startAudio() {
		audio ??= Object.assign(new AudioContext(), { onstatechange: draw });
		audio.resume();
		// An iPhone stays silent until the page has once spoken during a tap.
		if (!hasSpoken && isSpeaking(store.state)) speak("", true);
		hasSpoken ||= isSpeaking(store.state);
	}

	function draw() {
		const { muted } = store.state;
		$("#mute", root).setAttribute("aria-pressed", String(!muted));
		write($("#mute", root), muted ? "🔇" : "🔊");
		$("#speak", root).setAttribute("aria-pressed", String(isSpeaking(store.state)));
		$("#press-for-sound", root).hidden = muted || audio?.state !== "suspended";
	}

	// Most browsers allow sound only after a tap or a key press. Nobody may ever touch a TV, so a TV
	// tries at once, and if the browser refuses, `draw` shows a notice that asks for a press.
	for (const press of ["click", "keydown"]) addEventListener(press, startAudio);
	if (store.state.isTv) startAudio();
	$("#speak", root).hidden = !window.speechSynthesis;
	$("#mute", root).onclick = () => choose(store, "muted", !store.state.muted);
	$("#speak", root).onclick = toggleSpeech;
	store.subscribe(draw);
	draw();
	return { play, speak, toggleSpeech };
}

/** @param {AudioContext} audio @param {number[]} pitches @param {number} gap */
function playNotes(audio, pitches, gap) {
	for (const [n, frequency] of pitches.entries()) {
		const start = audio.currentTime + n * gap;
		const note = new OscillatorNode(audio, { type: "triangle", frequency });
		const loudness = new GainNode(audio);
		loudness.gain.setValueAtTime(0.09, start).exponentialRampToValueAtTime(0.001, start + 2 * gap);
		note.connect(loudness).connect(audio.destination);
		note.start(start);
		note.stop(start + 2 * gap);
	}
}

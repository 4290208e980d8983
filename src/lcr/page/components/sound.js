// Soft sounds, and the spoken commentary.
import { noteMuted } from "../lib/device.js";
import { $, write } from "../lib/dom.js";
import { locale, say } from "../lib/words.js";

/** Each tune's pitches in hertz, and the seconds between them. @type {Record<string, [number[], number]>} */
const TUNES = {
	dice: [[190, 250, 170, 230, 200], 0.07],
	drum: [[110, 120, 110, 130, 120, 140, 130, 150], 0.06],
	chip: [[1500, 1900], 0.05],
	turn: [[660, 880], 0.13],
	back: [[520, 660, 780, 1040], 0.08],
	win: [[523, 659, 784, 1047, 784, 1047], 0.15],
};

/** @param {Store} store */
export function createSound(store) {
	/** @type {AudioContext | undefined} */
	let audio;

	/** @param {string} tune */
	function play(tune) {
		if (audio?.state === "running" && !store.state.muted) playNotes(audio, ...TUNES[tune]);
	}

	/** @param {string} words */
	function speak(words) {
		if (!store.state.speaking) return;
		const lang = locale();
		speechSynthesis.cancel(); // never fall behind the game
		speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang }));
	}

	function wake() {
		audio ??= Object.assign(new AudioContext(), { onstatechange: draw });
		audio.resume();
	}

	function draw() {
		const { muted, speaking } = store.state;
		$("#mute").setAttribute("aria-pressed", String(!muted));
		write($("#mute"), muted ? "🔇" : "🔊");
		$("#speak").setAttribute("aria-pressed", String(speaking));
		$("#press-for-sound").hidden = muted || audio?.state !== "suspended";
	}

	// Most browsers allow sound only after a tap or a key, which a TV may never get unless it asks.
	for (const press of ["click", "keydown"]) addEventListener(press, wake);
	if (store.state.isTv) wake();
	$("#speak").hidden = !window.speechSynthesis;
	$("#mute").onclick = () => {
		store.dispatch({ type: "muted", on: !store.state.muted });
		noteMuted(store.state.muted);
	};
	$("#speak").onclick = () => {
		store.dispatch({ type: "speaking", on: !store.state.speaking });
		if (store.state.speaking) speak(say("page.commentary_on"));
		else speechSynthesis.cancel();
	};
	store.subscribe(draw);
	draw();
	return { play, speak };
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

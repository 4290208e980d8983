// Sound effects and the spoken commentary, with the buttons that turn them on and off.
import { noteMuted } from "../../lib/device.js";
import { $, write } from "../../lib/dom.js";
import { locale, say } from "../../lib/words.js";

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
	win: [[523, 659, 784, 1047, 784, 1047], 0.15],
};

/** @param {HTMLElement} root @param {Store} store */
export function createSound(root, store) {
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
		// Any unfinished sentence is cut off, so that the commentary never falls behind the game.
		speechSynthesis.cancel();
		speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang }));
	}

	function startAudio() {
		audio ??= Object.assign(new AudioContext(), { onstatechange: draw });
		audio.resume();
	}

	function draw() {
		const { muted, speaking } = store.state;
		$("#mute", root).setAttribute("aria-pressed", String(!muted));
		write($("#mute", root), muted ? "🔇" : "🔊");
		$("#speak", root).setAttribute("aria-pressed", String(speaking));
		$("#press-for-sound", root).hidden = muted || audio?.state !== "suspended";
	}

	// Most browsers allow sound only after a tap or a key press. Nobody may ever touch a TV, so a TV
	// tries at once, and if the browser refuses, `draw` shows a notice that asks for a press.
	for (const press of ["click", "keydown"]) addEventListener(press, startAudio);
	if (store.state.isTv) startAudio();
	$("#speak", root).hidden = !window.speechSynthesis;
	$("#mute", root).onclick = () => {
		store.dispatch({ type: "muted", on: !store.state.muted });
		noteMuted(store.state.muted);
	};
	$("#speak", root).onclick = () => {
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

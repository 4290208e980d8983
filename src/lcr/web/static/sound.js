// Soft sounds, and the spoken commentary.
import { $, write } from "./dom.js";

/** Each tune's pitches in hertz, and the seconds between them. @type {Record<string, [number[], number]>} */
const TUNES = {
  dice: [[190, 250, 170, 230, 200], 0.07],
  chip: [[1500, 1900], 0.05],
  turn: [[660, 880], 0.13],
  back: [[520, 660, 780, 1040], 0.08],
  win: [[523, 659, 784, 1047, 784, 1047], 0.15],
};

/** @type {AudioContext | undefined} */
let audio;
let speaking = false;

// Browsers allow sound only after a tap or a key.
addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume();
});

/** @param {string} tune */
export function play(tune) {
  if (audio?.state !== "running" || localStorage.muted) return;
  const [pitches, gap] = TUNES[tune];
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

/** @param {string} words */
export function speak(words) {
  if (!speaking) return;
  speechSynthesis.cancel(); // never fall behind the game
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" }));
}

function drawMute() {
  $("#mute").setAttribute("aria-pressed", String(!localStorage.muted));
  write($("#mute"), localStorage.muted ? "🔇" : "🔊");
}

drawMute();
$("#mute").onclick = () => {
  localStorage.muted = localStorage.muted ? "" : "yes";
  drawMute();
};
$("#speak").onclick = () => {
  speaking = !speaking;
  $("#speak").setAttribute("aria-pressed", String(speaking));
  if (speaking) speak("Commentary is on.");
  else speechSynthesis.cancel();
};

// The "How to play" button.
import { $ } from "../lib/dom.js";

export function createHowToPlay() {
  $("#how").onclick = () => /** @type {HTMLDialogElement} */ ($("#how-to-play")).showModal();
}

// The "How to play" button.
import { $, fetchPiece } from "./dom.js";

const lesson = /** @type {HTMLDialogElement} */ (await fetchPiece("how"));
document.body.append(lesson);
$("#how").onclick = () => lesson.showModal();

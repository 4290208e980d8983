// Anything destructive asks first.
import { $, write } from "./dom.js";
import { send } from "./line.js";

/** @type {HTMLDialogElement} */
const dialog = $("#confirm");

/** The request is fixed now, so that it is about what the question showed.
 * @param {{question: string, detail: string, yes: string}} words
 * @param {string} type @param {object} [fields] */
export function sendIfSure({ question, detail, yes }, type, fields) {
  write($("h2", dialog), question);
  write($("p", dialog), detail);
  write($(".go", dialog), yes);
  $(".go", dialog).onclick = () => send(type, fields);
  dialog.showModal();
}

// Installs the handlers for taps and keys that every page needs.
import { followArrows } from "./arrows.js";
import { closeDialogsOnPress } from "./dialogs.js";
import { guardTaps } from "./taps.js";

export function listenForInput() {
	guardTaps();
	closeDialogsOnPress();
	followArrows();
}

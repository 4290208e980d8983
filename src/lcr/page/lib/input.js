// How every page takes taps and keys.
import { followArrows } from "./arrows.js";
import { closeDialogsOnPress } from "./dialogs.js";
import { guardTaps } from "./taps.js";

export function listenForInput() {
	guardTaps();
	closeDialogsOnPress();
	followArrows();
}

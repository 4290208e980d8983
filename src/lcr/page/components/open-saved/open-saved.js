// The front page's button that opens a table from an .lcr file.
import { backend } from "../../lib/backend.js";
import { $, whileBusy, write } from "../../lib/dom.js";
import { explain } from "../../lib/reasons.js";
import { say, sentences } from "../../lib/words.js";

/**
 * @param {HTMLElement} root
 * @param {<Choice>(asked: Question<Choice>) => Promise<Choice | null>} askUser
 */
export function createOpenSaved(root, askUser) {
	/** @type {[HTMLElement, HTMLInputElement]} */
	const [button, picker] = [$("button", root), $("input", root)];
	button.onclick = () => button.hasAttribute("aria-busy") || picker.click();
	picker.onchange = () => {
		const [file] = picker.files ?? [];
		if (file) whileBusy(button, () => open(file, false));
		picker.value = ""; // Otherwise picking the same file again would not count as a change.
	};

	/** @param {File} file @param {boolean} anyway */
	async function open(file, anyway) {
		explain(button, "");
		write(button, say("page.opening_saved"));
		try {
			// One byte more than the limit is enough for a file to be refused as too large.
			const content = file.slice(0, Number(picker.dataset.most) + 1);
			const { code } = await backend.openSaved(content, file.name, anyway);
			reset(); // The Back button can bring this page back as it is now.
			backend.goTo(String(code));
		} catch (error) {
			reset();
			const { message, reply } = /** @type {Error & {reply?: Replies.Duplicate}} */ (error);
			if (reply?.reason === "saved.already_here") await choose(file, reply);
			else explain(button, message);
		}
	}

	const reset = () => write(button, say("page.open_saved"));

	/** Ask which copy to play on. The one that has played more is offered first.
	 * @param {File} file @param {Replies.Duplicate} duplicate */
	async function choose(file, { message, code, file_is_ahead }) {
		/** @type {Question<() => unknown>["answers"]} */
		const answers = [{ label: say("saved.open_beside"), request: () => open(file, true) }];
		if (code) answers.push({ label: say("saved.go_here"), request: () => backend.goTo(`${code}`) });
		if (!file_is_ahead) answers.reverse();
		const detail = sentences(message, !code && say("saved.ask_the_computer"));
		const picked = await askUser({ question: say("saved.already_here"), detail, answers });
		await picked?.();
	}
}

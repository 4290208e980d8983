// The "How to play" button.
import { openDialog } from "../lib/dialogs.js";
import { $, write } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** @param {() => Replies.Rules | null | undefined} inForce Away from a table, it tells of every variant. */
export function createHowToPlay(inForce) {
  $("#how").onclick = () => {
    const [rules, start] = [inForce(), $("#how-start")];
    write(start, say("page.how_start", { count: rules?.chips ?? start.dataset.chips }));
    $("#how-variants").hidden = Boolean(rules);
    $("#how-wild").hidden = rules?.wild === false;
    $("#how-dot-to-win").hidden = rules?.dot_to_win === false;
    openDialog($("#how-to-play"));
  };
}

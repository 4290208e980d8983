// The fields for a round's rules, which the table's settings and the odds page share.

/** Show a field only where it means something. @param {HTMLElement} control @param {boolean} applies */
export function showField(control, applies) {
  /** @type {HTMLElement} */ (control.closest(".field")).hidden = !applies;
}

/** @param {HTMLFormElement} form @returns {Requests.Rules} */
export function readRules({ chips, wild, three_wilds, dot_to_win }) {
  showField(three_wilds, wild.checked);
  return {
    chips: chips.valueAsNumber,
    wild: wild.checked,
    three_wilds: wild.checked ? three_wilds.value : "steal",
    dot_to_win: dot_to_win.checked,
  };
}

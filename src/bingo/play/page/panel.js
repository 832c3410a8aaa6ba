// A dialog that is open in every window or in none.

import { cue, isSettled, isView, state, watch } from "./game.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {"claim" | "results"} name
 * @param {() => void} draw Fills it from the state.
 */
export function sharePanel(dialog, name, draw) {
  const show = () => {
    // Until dauber has heard that this window opened or closed it, the state is out of date.
    if (!isSettled()) {
      return;
    }
    if (state.panel !== name) {
      dialog.close();
      return;
    }
    draw();
    if (!dialog.open) {
      dialog.showModal();
    }
  };
  dialog.addEventListener("cancel", (event) => isView && event.preventDefault());
  dialog.addEventListener("close", () => {
    if (!dialog.open && !isView && (state.panel === name || !isSettled())) {
      cue({ cue: "close", panel: name });
    }
  });
  watch(show);
  show();
}

// The options: the pace, the game, the pattern and the books that were sold.

import { find, make, part } from "./dom.js";
import { act, cue, setup, state } from "./game.js";
import { drawPattern } from "./screen.js";

const dialog = find("options-dialog", HTMLDialogElement);
const pace = find("pace", HTMLInputElement);
const sold = find("sold", HTMLInputElement);
const nicknames = find("nicknames", HTMLInputElement);
const game = find("game", HTMLSelectElement);

/** What the fields held when they were last filled in or applied. */
let shown = { pace: "", sold: "", game: 0 };

export function openOptions() {
  cue({ cue: "timed", on: false });
  shown = { pace: String(state.pace), sold: state.sold, game: state.game };
  pace.value = shown.pace;
  sold.value = shown.sold;
  game.selectedIndex = shown.game;
  nicknames.checked = state.nicknames;
  const choices = setup.patterns.map((choice) => {
    const button = make("button", "", drawPattern(make("div", "mini"), choice, 0), choice.title);
    button.ariaPressed = String(choice.name === state.pattern);
    button.addEventListener("click", () => {
      apply();
      act({ action: "pattern", name: choice.name });
    });
    return button;
  });
  part("patterns").replaceChildren(...choices);
  dialog.showModal();
}

/** However the dialog is left, what was chosen in it holds. */
function apply(startsGame = false) {
  if (startsGame || game.selectedIndex !== shown.game) {
    act({ action: "game", game: game.selectedIndex });
  }
  if (pace.value !== shown.pace) {
    cue({ cue: "pace", seconds: pace.valueAsNumber || 0 });
  }
  if (sold.value !== shown.sold) {
    cue({ cue: "sold", books: sold.value });
  }
  shown = { pace: pace.value, sold: sold.value, game: game.selectedIndex };
  dialog.close();
}

export function prepareOptions() {
  game.append(...setup.games.map(({ title }) => new Option(title)));
  part("nicknames-bar").hidden = setup.lists[0].calls[0].nickname === null;
  nicknames.addEventListener("change", () => cue({ cue: "nicknames", on: nicknames.checked }));
  dialog.addEventListener("close", () => dialog.open || apply());
  for (const form of dialog.querySelectorAll("form")) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      apply(form.id === "game-form");
    });
  }
}

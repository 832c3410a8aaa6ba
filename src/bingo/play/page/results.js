// The evening's winners.

import { find, make, part } from "./dom.js";
import { act, state } from "./game.js";
import { sharePanel } from "./panel.js";

function draw() {
  const results = state.results ?? [];
  const rows = results.map(({ title, pattern, prize, winners }, place) => {
    const names = winners.map((winner) => make("bdi", "", winner.title));
    const cells = [
      make("th", "", title === results[place - 1]?.title ? "" : title),
      make("td", "", pattern),
      make("td", "prize", prize ?? ""),
      make("td", "names", ...(names.length > 0 ? names : [make("span", "nobody", "No winner recorded")])),
    ];
    return make("tr", "", ...cells);
  });
  part("results-title").textContent = state.over ? "That was the last game" : "Winners so far";
  part("results-end").hidden = !state.over;
  part("results").style.setProperty("--count", String(Math.max(rows.length, 1)));
  part("results").replaceChildren(...(rows.length > 0 ? rows : [make("tr", "", make("td", "nobody", "Nobody yet"))]));
}

export function prepareResults() {
  part("results-back").addEventListener("click", () => act({ action: "undo" }));
  part("results-again").addEventListener("click", () => act({ action: "next" }));
  sharePanel(find("results-dialog", HTMLDialogElement), "results", draw);
}

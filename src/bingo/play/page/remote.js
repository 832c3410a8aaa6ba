// A shared page: one player's cards for every game, with no server behind them.

import { drawCards, keep, recall } from "./cards.js";
import { find, make, part, styled } from "./dom.js";

/** @import { Hand } from "./cards.js" */

/** @type {{ title: string, player: number | null, games: Hand[] }} */
const data = JSON.parse(part("data").textContent ?? "");
const choice = find("choice", HTMLSelectElement);
const own = `dauber${location.pathname.replace(/\.html$/, "")}/`;

function showGame() {
  const hand = data.games[choice.selectedIndex];
  keep(`${own}game`, String(choice.selectedIndex));
  styled(document.body, { color: hand.color });
  const lines = [...hand.stages, ...(hand.sponsor ? [`Sponsored by ${hand.sponsor}`] : [])];
  part("goal").replaceChildren(...lines.map((line) => make("bdi", "", line)));
  part("cards").replaceChildren(...drawCards(hand, own + choice.selectedIndex));
}

document.title = part("title").textContent = data.title;
if (data.player === null) {
  part("message").textContent = "Each player has a link of their own. Ask the organiser for yours.";
} else {
  document.body.classList.add("joined");
  part("player").textContent = `Player ${data.player}`;
  choice.append(...data.games.map(({ title }) => new Option(title)));
  choice.selectedIndex = Math.min(Number(recall(`${own}game`)) || 0, data.games.length - 1);
  choice.hidden = data.games.length === 1;
  choice.addEventListener("change", showGame);
  part("clear").addEventListener("click", () => {
    if (confirm("Clear your marks for this game?")) {
      keep(own + choice.selectedIndex, "");
      showGame();
    }
  });
  showGame();
}

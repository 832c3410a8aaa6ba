// Drawing the game: the current call, the recent ones, the pattern and the counts.

import { entry, fitWords, showBoard } from "./board.js";
import { make, part, styled, words } from "./dom.js";
import { currentCall, isSecret, list, setup, state, watch } from "./game.js";

/** @import { Pattern, State } from "./api.js" */

const RECENT_BALLS = 5;
const RECENT_ENTRIES = 3;
const PATTERN_STEP_MS = 1500;

let patternStep = 0;
const pattern = () => setup.patterns.find(({ name }) => name === state.pattern) ?? setup.patterns[0];

/** @param {number} call */
function ball(call) {
  const { text, band } = list().calls[call - 1];
  const { letter, color } = list().bands[band ?? 0];
  const disc = make("span", "disc", make("small", "", letter), make("b", "", text));
  return styled(make("div", "ball", disc), { color });
}

/** @param {number} call */
function placard(call) {
  const { text, picture } = list().calls[call - 1];
  const shown = make("div", "placard", state.clue === null ? entry(call) : words(state.clue));
  if (state.clue === null ? picture : !isSecret()) {
    shown.append(Object.assign(make("span", "caption", text), { dir: "auto" }));
  }
  return shown;
}

const qrCode = () => Object.assign(make("img", "code"), { src: "join.png", alt: "QR code to join" });

function beforeTheFirstCall() {
  if (setup.phones === null) {
    return make("div", "waiting", "Eyes down");
  }
  return make("div", "placard join", qrCode(), make("strong", "", "Scan to play"), make("span", "", setup.phones));
}

function showCalls() {
  const numbers = list().bands.length > 0;
  const current = state.calls.at(-1);
  part("current").replaceChildren(current === undefined ? beforeTheFirstCall() : numbers ? ball(current) : placard(current));
  part("nickname").textContent = (state.nicknames && currentCall()?.nickname) || "";
  const recent = state.calls.slice(-1 - (numbers ? RECENT_BALLS : RECENT_ENTRIES), -1).reverse();
  part("recent").replaceChildren(...recent.map((call) => make("li", "", numbers ? ball(call) : make("div", "tile", entry(call)))));
  showBoard(isSecret() ? state.calls.slice(0, -1) : state.calls);
}

/**
 * Draws one way to win a pattern.
 * @param {HTMLElement} grid
 * @param {Pattern} pattern
 * @param {number} step Which way, counted round and round.
 */
export function drawPattern(grid, pattern, step) {
  const marked = pattern.examples[step % pattern.examples.length] ?? [];
  const dot = (/** @type {number} */ cell) => {
    return make("i", `${marked.includes(cell) ? "on" : ""} ${setup.free.includes(cell) ? "free" : ""}`);
  };
  const dots = Array.from({ length: setup.columns * setup.rows }, (_, cell) => dot(cell));
  styled(grid, { columns: pattern.stars ? 1 : setup.columns });
  grid.replaceChildren(...(pattern.stars ? [make("span", "star")] : dots));
  return grid;
}

/** Everything but the calls themselves. */
function showFacts() {
  const game = setup.games[state.game];
  part("game-title").textContent = game.title;
  part("game-color").textContent = game.color_name;
  part("sponsor").textContent = game.sponsor && `Sponsored by ${game.sponsor}`;
  styled(part("swatch"), { color: game.color });
  part("pattern-title").textContent = state.goal;
  part("pattern-about").textContent = state.winners.length > 0 ? `Won by ${state.winners.join(" and ")}` : pattern().about;
  part("prize").textContent = state.prize;
  drawPattern(part("pattern-picture"), pattern(), patternStep);
  part("count").textContent = String(state.calls.length);
  part("count-of").textContent = `of ${list().calls.length} called`;
  part("phone-count").textContent = `${state.phones} ${state.phones === 1 ? "phone" : "phones"}`;
  part("near").hidden = state.standing === null;
  if (state.standing) {
    const { hands, won, one_away } = state.standing;
    const noun = `${pattern().stars ? "player" : "card"}${hands === 1 ? "" : "s"}`;
    const complete = won > 0 ? [make("em", "", `${won.toLocaleString("en")} complete`)] : [];
    part("one-away").textContent = one_away.toLocaleString("en");
    part("one-away-of").replaceChildren(`of ${hands.toLocaleString("en")} ${noun} one\u00a0away`, ...complete);
  }
}

/** What a call's arrival is shown again for. @param {State} of */
const callKey = (of) => JSON.stringify([of.game, of.calls, of.revealed, of.nicknames, of.announcements]);

export function prepareScreen() {
  if (setup.phones !== null) {
    part("phones").hidden = false;
    part("phones").prepend(qrCode());
  }
  watch((before) => {
    showFacts();
    if (callKey(state) !== callKey(before)) {
      showCalls();
    }
  });
  showFacts();
  showCalls();
  new ResizeObserver(fitWords).observe(part("board"));
  setInterval(() => drawPattern(part("pattern-picture"), pattern(), ++patternStep), PATTERN_STEP_MS);
}

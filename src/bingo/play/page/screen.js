// Drawing the game: the current call, the recent ones, the flashboard and the pattern.

import { find, make, part, styled, words } from "./dom.js";

/** @import { Pattern, Setup, State } from "./api.js" */

const RECENT_BALLS = 5;
const RECENT_ENTRIES = 3;
/** A longer list would be too small to read, so its flashboard shows only what has been called. */
const MOST_ON_BOARD = 80;

/**
 * @param {Setup} setup
 * @param {number} call
 */
function ball(setup, call) {
  const { text, band } = setup.calls[call - 1];
  const { letter, color } = setup.bands[band ?? 0];
  const disc = make("span", "disc", make("small", "", letter), make("b", "", text));
  return styled(make("div", "ball", disc), { color });
}

/**
 * A word or picture, as it stands on the cards.
 * @param {Setup} setup
 * @param {number} call
 */
export function entry(setup, call) {
  const { text, picture } = setup.calls[call - 1];
  const src = `picture/${setup.run}/${call}`;
  return picture ? Object.assign(make("img", "picture"), { src, alt: text }) : words(text);
}

/**
 * The clue of the latest call. Its turn picks among several, as it does in the terminal.
 * @param {Setup} setup
 * @param {number[]} calls At least one.
 */
export function currentClue(setup, calls) {
  const { clue, more_clues: more } = setup.calls[calls[calls.length - 1] - 1];
  return [clue, ...more][calls.length % (more.length + 1)];
}

/**
 * @param {Setup} setup
 * @param {number} call
 * @param {string | null} clue
 * @param {boolean} secret
 */
function placard(setup, call, clue, secret) {
  const { text, picture } = setup.calls[call - 1];
  const shown = make("div", "placard", clue === null ? entry(setup, call) : words(clue));
  if (clue === null ? picture : !secret) {
    shown.append(Object.assign(make("span", "caption", text), { dir: "auto" }));
  }
  return shown;
}

/**
 * @param {Setup} setup
 * @param {number[]} calls
 * @param {boolean} secret Whether the answer to the current clue is still hidden.
 */
export function showCalls(setup, calls, secret) {
  const numbers = setup.bands.length > 0;
  const current = calls.at(-1);
  if (current === undefined) {
    part("current").replaceChildren(make("div", "waiting", "Eyes down"));
  } else {
    const clue = currentClue(setup, calls);
    part("current").replaceChildren(numbers ? ball(setup, current) : placard(setup, current, clue, secret));
  }
  const recent = calls.slice(-1 - (numbers ? RECENT_BALLS : RECENT_ENTRIES), -1).reverse();
  const small = (/** @type {number} */ call) => (numbers ? ball(setup, call) : make("div", "tile", entry(setup, call)));
  part("recent").replaceChildren(...recent.map((call) => make("li", "", small(call))));
  showBoard(setup, secret ? calls.slice(0, -1) : calls, current);
}

/**
 * @param {Setup} setup
 * @param {number[]} lit
 * @param {number | undefined} current
 */
function showBoard(setup, lit, current) {
  const board = part("board");
  const called = new Set(lit);
  const all = setup.calls.map((_, index) => index + 1);
  const light = (/** @type {number} */ call, /** @type {Node | string} */ content) => {
    const cell = make("div", "light", content);
    cell.classList.toggle("called", called.has(call));
    cell.classList.toggle("latest", called.has(call) && call === current);
    return cell;
  };
  if (setup.bands.length === 0) {
    const shown = all.length > MOST_ON_BOARD ? [...lit].reverse() : all;
    const count = Math.min(Math.max(shown.length, 12), MOST_ON_BOARD);
    const columns = Math.ceil(Math.sqrt(count * (setup.calls[0].picture ? 1.6 : 0.8)));
    styled(board, { columns, rows: Math.ceil(count / columns) }).className = "entries";
    board.replaceChildren(...shown.map((call) => light(call, entry(setup, call))));
    return;
  }
  const lettered = setup.bands[0].letter !== "";
  const cells = all.flatMap((call) => {
    const { text, band } = setup.calls[call - 1];
    const { letter, color } = setup.bands[band ?? 0];
    const heading = lettered && setup.calls[call - 2]?.band !== band ? [make("div", "letter", letter)] : [];
    return [...heading, light(call, text)].map((cell) => styled(cell, { color }));
  });
  const columns = lettered ? cells.length / setup.bands.length : 10;
  styled(board, { columns, rows: cells.length / columns }).className = lettered ? "numbers lettered" : "numbers";
  board.replaceChildren(...cells);
}

/**
 * Draws one way to win a pattern.
 * @param {HTMLElement} grid
 * @param {Setup} setup
 * @param {Pattern} pattern
 * @param {number} step Which way, counted round and round.
 */
export function drawPattern(grid, setup, pattern, step) {
  const marked = pattern.examples[step % pattern.examples.length] ?? [];
  const dot = (/** @type {number} */ cell) => {
    return make("i", `${marked.includes(cell) ? "on" : ""} ${setup.free.includes(cell) ? "free" : ""}`);
  };
  const dots = Array.from({ length: setup.columns * setup.rows }, (_, cell) => dot(cell));
  styled(grid, { columns: pattern.stars ? 1 : setup.columns });
  grid.replaceChildren(...(pattern.stars ? [make("span", "star")] : dots));
  return grid;
}

/**
 * Everything but the calls themselves.
 * @param {Setup} setup
 * @param {State} state
 * @param {Pattern} pattern
 */
export function showFacts(setup, state, pattern) {
  const game = setup.games[state.game];
  part("game-title").textContent = game.title;
  styled(part("swatch"), { color: game.color });
  part("pattern-title").textContent = pattern.title;
  part("pattern-about").textContent = pattern.about;
  part("count").textContent = String(state.calls.length);
  part("count-of").textContent = `of ${setup.calls.length} called`;
  find("undo", HTMLButtonElement).disabled = !state.can_undo;
  find("draw", HTMLButtonElement).disabled = state.calls.length === setup.calls.length;
  part("near").hidden = state.standing === null;
  if (state.standing) {
    const { hands, won, one_away } = state.standing;
    const noun = `${pattern.stars ? "player" : "card"}${hands === 1 ? "" : "s"}`;
    const complete = won > 0 ? [make("em", "", `${won.toLocaleString("en")} complete`)] : [];
    part("one-away").textContent = one_away.toLocaleString("en");
    part("one-away-of").replaceChildren(`of ${hands.toLocaleString("en")} ${noun} one\u00a0away`, ...complete);
  }
}

// The flashboard: every ball or picture with the called ones lit, or the words that have been called.

import { make, part, styled, words } from "./dom.js";
import { list, setup, state } from "./game.js";

/** More pictures would be too small to tell apart, so only the called ones are shown. */
const MOST_PICTURES = 80;
/** The size of words, in rem. Those that do not fit at the least are the oldest, and scroll. */
const WORD_SIZES = { most: 3.4, least: 1 };

/**
 * A word or picture, as it stands on the cards.
 * @param {number} call
 */
export function entry(call) {
  const { text, picture } = list().calls[call - 1];
  const src = `list/${setup.run}/${setup.games[state.game].list}/${call}`;
  return picture ? Object.assign(make("img", "picture"), { src, alt: text }) : words(text);
}

export function fitWords() {
  const board = part("board");
  for (let size = WORD_SIZES.most; board.className === "chips" && size >= WORD_SIZES.least; size *= 0.97) {
    styled(board, { size: `${size}rem` });
    if (board.scrollHeight <= board.clientHeight && board.scrollWidth <= board.clientWidth) {
      break;
    }
  }
}

/** @param {number[]} lit In the order of calling. */
export function showBoard(lit) {
  const { calls, bands } = list();
  const board = part("board");
  const called = new Set(lit);
  const all = calls.map((_, index) => index + 1);
  const light = (/** @type {number} */ call, /** @type {Node | string} */ content) => {
    const cell = make("div", "light", content);
    cell.classList.toggle("called", called.has(call));
    cell.classList.toggle("latest", called.has(call) && call === state.calls.at(-1));
    return cell;
  };
  if (bands.length > 0) {
    const lettered = bands[0].letter !== "";
    const cells = all.flatMap((call) => {
      const { text, band } = calls[call - 1];
      const { letter, color } = bands[band ?? 0];
      const heading = lettered && calls[call - 2]?.band !== band ? [make("div", "letter", letter)] : [];
      return [...heading, light(call, text)].map((cell) => styled(cell, { color }));
    });
    const columns = lettered ? cells.length / bands.length : 10;
    styled(board, { columns, rows: cells.length / columns }).className = lettered ? "numbers lettered" : "numbers";
    board.replaceChildren(...cells);
  } else if (calls.filter((call) => call.picture).length * 2 > calls.length) {
    const shown = all.length > MOST_PICTURES ? [...lit].reverse() : all;
    const count = Math.min(Math.max(shown.length, 12), MOST_PICTURES);
    const columns = Math.ceil(Math.sqrt(count * 1.6));
    styled(board, { columns, rows: Math.ceil(count / columns) }).className = "entries";
    board.replaceChildren(...shown.map((call) => light(call, entry(call))));
  } else {
    board.className = "chips";
    board.replaceChildren(...[...lit].reverse().map((call) => light(call, make("bdi", "", calls[call - 1].text))));
    fitWords();
  }
}

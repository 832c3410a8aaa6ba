// A player's own cards, on a phone or a shared page, with marks that outlast the page.

import { make, styled, words } from "./dom.js";

/**
 * @typedef {{ text: string, detail?: string | null, picture?: string | null }} PlayerCell
 * @typedef {{ label: string, cells: (PlayerCell | null)[], star: number | null }} PlayerCard
 *
 * @typedef {object} Hand A player's cards for one game.
 * @property {string} title
 * @property {string} color
 * @property {string[]} stages
 * @property {string | null} sponsor
 * @property {number} columns
 * @property {string[]} letters
 * @property {boolean} numbers
 * @property {number[]} free
 * @property {string} free_text
 * @property {PlayerCard[]} cards
 */

/** What has been kept, for a browser that refuses to keep it. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    unsaved.set(key, value);
    document.body.classList.add("forgetful");
  }
}

/**
 * @param {Hand} hand
 * @param {PlayerCell} cell
 */
function cellContent(hand, cell) {
  if (hand.numbers) {
    return [make("b", "", cell.text)];
  }
  if (cell.picture) {
    return [Object.assign(make("img", ""), { src: cell.picture, alt: cell.text })];
  }
  return [words(cell.text), ...(cell.detail ? [make("small", "", make("bdi", "", cell.detail))] : [])];
}

/**
 * @param {Hand} hand
 * @param {string} key Under which the marks are kept.
 */
export function drawCards(hand, key) {
  const marks = () => new Set((recall(key) ?? "").split(" "));
  const marked = marks();
  return hand.cards.map((card, place) => {
    const cells = card.cells.map((cell, index) => {
      if (cell === null) {
        return hand.free.includes(index) ? make("div", "cell free", words(hand.free_text)) : make("div", "cell blank");
      }
      const name = `${place}.${index}`;
      const button = make("button", card.star === index ? "cell starred" : "cell", ...cellContent(hand, cell));
      button.ariaPressed = String(marked.has(name));
      button.addEventListener("click", () => {
        const now = marks();
        button.ariaPressed = String(button.ariaPressed !== "true");
        now[button.ariaPressed === "true" ? "add" : "delete"](name);
        keep(key, [...now].join(" "));
      });
      return button;
    });
    const letters = hand.letters.map((letter) => make("div", "heading", letter));
    const figure = make("figure", hand.numbers ? "card numbers" : "card", make("div", "grid", ...letters, ...cells));
    if (card.label) {
      figure.append(make("figcaption", "", card.label));
    }
    return styled(figure, { color: hand.color, columns: hand.columns });
  });
}

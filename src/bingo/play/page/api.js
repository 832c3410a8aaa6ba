// What the page and dauber say to each other.

/**
 * @typedef {{ text: string, band: number | null, clue: string | null, more_clues: string[], picture: boolean }} Call
 * @typedef {{ letter: string, color: string }} Band
 * @typedef {{ name: string, title: string, about: string, stars: boolean, examples: number[][] }} Pattern
 * @typedef {{ title: string, color: string }} Game
 *
 * @typedef {object} Setup What stays the same while dauber runs.
 * @property {string} run Differs after a restart.
 * @property {string} title
 * @property {Call[]} calls Call 1 comes first.
 * @property {Band[]} bands The columns of a number game; none for words and pictures.
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} free
 * @property {Pattern[]} patterns
 * @property {Game[]} games
 * @property {number} pace Seconds between timed calls.
 *
 * @typedef {object} State
 * @property {string} run
 * @property {number} revision Rises with every change.
 * @property {number} game An index into the setup's games.
 * @property {string} pattern
 * @property {number[]} calls
 * @property {boolean} can_undo
 * @property {{ hands: number, won: number, one_away: number } | null} standing Null if the cards are unknown.
 *
 * @typedef {{ call: number, marked: boolean, winning: boolean, missing: boolean, star: boolean }} Cell
 * @typedef {{ label: string, color: string, cells: Cell[] }} Card
 * @typedef {{ win: boolean, late: boolean, headline: string, details: string[], flags: string[], cards: Card[] }} Claim
 *
 * @typedef {{ action: "draw" | "undo" | "next" } | { action: "enter", text: string }
 *   | { action: "game", game: number } | { action: "pattern", name: string }} Action
 */

/** dauber did not answer at all, as opposed to saying no. */
export class Unreachable extends Error {}

/**
 * @param {string} path
 * @param {object} [body] Makes the request a POST.
 * @returns {Promise<any>}
 */
async function ask(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body ? post : {}).catch(() => {
    throw new Unreachable("dauber has stopped. Start it again, and the game goes on from here.");
  });
  if (!response.ok) {
    throw new Error(response.status === 413 ? "That is too long." : await response.text());
  }
  return response.json();
}

/** @returns {Promise<Setup>} */
export const fetchSetup = () => ask("setup");

/** @returns {Promise<State>} */
export const fetchState = () => ask("state");

/**
 * Refused if the game has moved on since `seen`, so that two windows cannot both call.
 * @param {Action} action
 * @param {State} seen
 * @returns {Promise<State>}
 */
export const sendAction = (action, seen) => ask("act", { ...action, run: seen.run, revision: seen.revision });

/**
 * @param {string} face
 * @returns {Promise<Claim>}
 */
export const checkClaim = (face) => ask("claim", { face });

// What the page and dauber say to each other.

/**
 * @typedef {object} Call
 * @property {string} text
 * @property {number | null} band
 * @property {string | null} clue
 * @property {boolean} picture
 * @property {string | null} nickname
 *
 * @typedef {{ letter: string, color: string }} Band
 * @typedef {{ calls: Call[], bands: Band[] }} List Call 1 comes first. Only numbers have bands.
 * @typedef {{ name: string, title: string, about: string, stars: boolean, examples: number[][] }} Pattern
 * @typedef {{ title: string, color: string, color_name: string | null, list: number, sponsor: string | null }} Game
 *
 * @typedef {object} Setup What stays the same while dauber runs.
 * @property {string} run Differs after a restart.
 * @property {string} title
 * @property {List[]} lists
 * @property {number} columns
 * @property {number} rows
 * @property {number[]} free
 * @property {string} free_text
 * @property {Pattern[]} patterns
 * @property {Game[]} games
 * @property {string | null} lang
 * @property {string | null} phones The address at which phones join.
 *
 * @typedef {{ face: number } | { phone: number }} Claimant
 * @typedef {{ call: number, marked: boolean, winning: boolean, missing: boolean, star: boolean }} Cell
 * @typedef {{ label: string, color: string, cells: Cell[] }} Card
 *
 * @typedef {object} Claim
 * @property {Claimant} by
 * @property {boolean} win
 * @property {boolean} late
 * @property {boolean} recorded
 * @property {string} headline
 * @property {string[]} details
 * @property {string[]} flags
 * @property {Card[]} cards
 *
 * @typedef {{ title: string, pattern: string, prize: string | null, calls: number, winners: { title: string }[] }} Outcome
 * @typedef {"claim" | "results" | null} Panel
 *
 * @typedef {object} State
 * @property {string} run
 * @property {number} serial Rises with every change.
 * @property {number} revision Rises with every move of the game.
 * @property {number} game An index into the setup's games.
 * @property {string} pattern
 * @property {string} goal What the programme calls the pattern.
 * @property {string | null} prize
 * @property {string} next What comes after this.
 * @property {boolean} over
 * @property {number[]} calls
 * @property {string | null} clue
 * @property {boolean} revealed
 * @property {boolean} can_undo
 * @property {{ hands: number, won: number, one_away: number } | null} standing Null if the cards are unknown.
 * @property {string[]} winners
 * @property {boolean} timed
 * @property {number} pace Seconds between timed calls.
 * @property {number} countdowns Rises when the timer starts again.
 * @property {number} announcements Rises when the call is to be spoken.
 * @property {boolean} nicknames
 * @property {Panel} panel
 * @property {Claim | null} claim
 * @property {{ by: Claimant, title: string, win: boolean }[]} claims
 * @property {Outcome[] | null} results
 * @property {string} sold
 * @property {number} phones
 * @property {[number, string]} notice
 *
 * @typedef {{ action: "draw" | "undo" | "next" } | { action: "enter", text: string }
 *   | { action: "game", game: number } | { action: "pattern", name: string }} Action
 *
 * @typedef {{ cue: "reveal" | "repeat" } | { cue: "timed" | "speaking" | "nicknames", on: boolean }
 *   | { cue: "pace", seconds: number } | { cue: "panel" | "close", panel: Panel } | { cue: "sold", books: string }
 *   | { cue: "show_claim", by: Claimant } | { cue: "winner", by: Claimant, on: boolean }} Cue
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

/**
 * @param {State} [seen] Makes the answer wait for a change.
 * @returns {Promise<State>}
 */
export const fetchState = (seen) => ask(seen ? `state/${seen.serial}` : "state");

/**
 * Refused if the game has moved on since `seen`, so that two windows cannot both call.
 * @param {Action} action
 * @param {State} seen
 * @returns {Promise<State>}
 */
export const sendAction = (action, seen) => ask("act", { ...action, run: seen.run, revision: seen.revision });

/**
 * @param {Cue} cue
 * @returns {Promise<State>}
 */
export const sendCue = (cue) => ask("cue", cue);

/**
 * @param {string} face
 * @returns {Promise<State>}
 */
export const sendClaim = (face) => ask("claim", { face }).then(() => fetchState());

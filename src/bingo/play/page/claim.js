// The claim check: a card's number or a phone's press in, the marked card and the verdict out.

import { sendClaim } from "./api.js";
import { entry } from "./board.js";
import { find, make, part, styled } from "./dom.js";
import { cue, isView, list, notify, send, setup, state, watch } from "./game.js";
import { sharePanel } from "./panel.js";

/** @import { Card, Cell, Claim, State } from "./api.js" */

const dialog = find("claim-dialog", HTMLDialogElement);
const face = find("face", HTMLInputElement);
/** Why the number that was last typed here could not be checked. */
let refusal = "";
/** What the verdict was last drawn from, so that a button is not replaced under the pointer. */
let drawn = "";

/**
 * @param {Cell} cell
 * @param {number} index
 */
function drawCell(cell, index) {
  const shown = make("div", "cell");
  if (cell.call === 0) {
    shown.append(make("small", "", setup.free.includes(index) ? setup.free_text : ""));
  } else {
    shown.append(list().bands.length > 0 ? make("b", "", list().calls[cell.call - 1].text) : entry(cell.call));
  }
  if (cell.star) {
    shown.append(make("span", "star"));
  }
  for (const mark of /** @type {const} */ (["marked", "winning", "missing"])) {
    shown.classList.toggle(mark, cell[mark] && (cell.call !== 0 || setup.free.includes(index)));
  }
  return shown;
}

/** @param {Card} card */
function drawCard(card) {
  const { bands, calls } = list();
  const letters = bands.filter((band) => band.letter).map((band) => make("div", "heading", band.letter));
  const grid = make("div", "grid", ...letters, ...card.cells.map(drawCell));
  const figure = make("figure", "card", grid, make("figcaption", "", make("bdi", "", card.label)));
  // Words need wider cells than numbers and pictures do.
  const stretch = bands.length === 0 && !calls[0].picture ? 1.9 : 1;
  return styled(figure, { color: card.color, columns: setup.columns, rows: setup.rows, stretch });
}

/**
 * @param {string} text
 * @param {() => void} onClick
 */
function button(text, onClick) {
  const made = make("button", "", make("bdi", "", text));
  made.addEventListener("click", onClick);
  return made;
}

/** @param {Claim} claim */
function drawClaim(claim) {
  const doubtful = claim.late || claim.flags.length > 0;
  const decide = button(claim.recorded ? "Take the win back" : "Count it as a win", () => {
    cue({ cue: "winner", by: claim.by, on: !claim.recorded });
  });
  const prize = state.prize === null ? "Recorded as a winner" : `Prize: ${state.prize}`;
  return [
    make("h2", !claim.win ? "no" : doubtful ? "doubt" : "yes", claim.headline),
    ...claim.flags.map((flag) => make("p", "flag", flag)),
    make("p", "details", claim.details.join(" ")),
    styled(make("div", "cards", ...claim.cards.map(drawCard)), { count: claim.cards.length }),
    ...(claim.win ? [make("p", "award", make("strong", "", claim.recorded ? prize : ""), decide)] : []),
  ];
}

function draw() {
  const key = JSON.stringify([refusal, state.claim, state.claims]);
  if (key === drawn) {
    return;
  }
  drawn = key;
  const others = state.claims.map(({ by, title, win }) => {
    const choice = button(`${win ? "✓" : "✗"} ${title}`, () => {
      refusal = "";
      cue({ cue: "show_claim", by });
    });
    choice.ariaPressed = String(JSON.stringify(by) === JSON.stringify(state.claim?.by));
    return choice;
  });
  part("claims").replaceChildren(...(others.length > 1 || state.claim === null ? others : []));
  if (refusal) {
    part("verdict").replaceChildren(make("p", "flag", refusal));
  } else if (state.claim) {
    part("verdict").replaceChildren(...drawClaim(state.claim));
  } else {
    part("verdict").replaceChildren(...(isView ? [make("h2", "", "Checking a claim…")] : []));
  }
}

export function openClaim() {
  face.value = refusal = drawn = "";
  part("verdict").replaceChildren();
  cue({ cue: "panel", panel: "claim" });
  dialog.showModal();
}

/**
 * A phone's claim that has not won stops nothing, but the caller is told.
 * @param {State} before
 */
function reportFalseClaims(before) {
  const isNew = (/** @type {string} */ title) => before.claims.every((earlier) => earlier.title !== title);
  const names = state.claims.filter(({ by, title, win }) => "phone" in by && !win && isNew(title));
  if (names.length > 0 && !isView && !dialog.open) {
    notify(`${names.map(({ title }) => title).join(", ")} pressed Bingo, and has not won. C shows the card.`, "news");
  }
}

export function prepareClaims() {
  part("claim-form").addEventListener("submit", (event) => {
    event.preventDefault();
    // Ready for the next card of a tie.
    face.select();
    refusal = "";
    const typed = face.value;
    send(
      () => sendClaim(typed),
      (error) => (refusal = error.message),
    );
  });
  dialog.addEventListener("close", () => {
    if (!dialog.open) {
      face.value = refusal = "";
    }
  });
  watch(reportFalseClaims);
  sharePanel(dialog, "claim", draw);
}

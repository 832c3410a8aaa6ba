// The claim check: a card's number in, the marked card and the verdict out.

import { checkClaim } from "./api.js";
import { find, make, part, styled } from "./dom.js";
import { entry } from "./screen.js";

/** @import { Card, Cell, Claim, Setup } from "./api.js" */

/**
 * @param {Setup} setup
 * @param {Cell} cell
 * @param {number} index
 */
function drawCell(setup, cell, index) {
  const shown = make("div", "cell");
  if (cell.call === 0) {
    shown.append(make("small", "", setup.free.includes(index) ? "FREE" : ""));
  } else {
    shown.append(setup.bands.length > 0 ? make("b", "", setup.calls[cell.call - 1].text) : entry(setup, cell.call));
  }
  if (cell.star) {
    shown.append(make("span", "star"));
  }
  for (const state of /** @type {const} */ (["marked", "winning", "missing"])) {
    shown.classList.toggle(state, cell[state] && (cell.call !== 0 || setup.free.includes(index)));
  }
  return shown;
}

/**
 * @param {Setup} setup
 * @param {Card} card
 */
function drawCard(setup, card) {
  const letters = setup.bands.filter((band) => band.letter).map((band) => make("div", "heading", band.letter));
  const grid = make("div", "grid", ...letters, ...card.cells.map((cell, index) => drawCell(setup, cell, index)));
  const figure = make("figure", "card", grid, make("figcaption", "", card.label));
  // Words need wider cells than numbers and pictures do.
  const stretch = setup.bands.length === 0 && !setup.calls[0].picture ? 1.9 : 1;
  return styled(figure, { color: card.color, columns: setup.columns, rows: setup.rows, stretch });
}

/**
 * @param {Setup} setup
 * @param {Claim} claim
 */
function drawClaim(setup, claim) {
  const doubtful = claim.late || claim.flags.length > 0;
  return [
    make("h2", !claim.win ? "no" : doubtful ? "doubt" : "yes", claim.headline),
    ...claim.flags.map((flag) => make("p", "flag", flag)),
    make("p", "details", claim.details.join(" ")),
    styled(make("div", "cards", ...claim.cards.map((card) => drawCard(setup, card))), { count: claim.cards.length }),
  ];
}

/** @param {Setup} setup */
export function prepareClaims(setup) {
  const face = find("face", HTMLInputElement);
  part("claim-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    // Ready for the next card of a tie.
    face.select();
    part("verdict").replaceChildren(
      ...(await checkClaim(face.value).then(
        (claim) => drawClaim(setup, claim),
        (error) => [make("p", "flag", error.message)],
      )),
    );
  });
}

export function openClaim() {
  find("face", HTMLInputElement).value = "";
  part("verdict").replaceChildren();
  find("claim-dialog", HTMLDialogElement).showModal();
}

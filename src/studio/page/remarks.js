// Errors and notes, each beside the field that it is about, or else above the download button.

import { make, part } from "./dom.js";
import { Refusal } from "./engine.js";

/**
 * @typedef {import("./engine.js").Remark} Remark
 * @typedef {import("./engine.js").Piece} Piece
 * @typedef {import("./form.js").Form} Form
 */

/** The last error, and the field that had just been changed when it came. */
let blamed = { text: "", field: "" };

/** @param {Piece[] | null} pieces */
const mentioned = (pieces) => (pieces ?? []).flatMap((piece) => (typeof piece === "string" ? [] : [piece.option]));

/** @param {Element | null} field */
const labelOf = (field) => field?.ariaLabel ?? field?.querySelector(":scope > span")?.textContent;

/**
 * @param {Form} form
 * @param {Piece[]} pieces
 */
function sentence(form, pieces) {
  const word = (/** @type {Piece} */ piece) =>
    typeof piece === "string" ? piece : `“${labelOf(form.field(piece.option)) ?? piece.option.replaceAll("-", " ")}”`;
  // What has been typed is a file, or a theme's column, only to the engine.
  const text = pieces.map(word).join("").replace(/^(words\.txt|playlist\.txt|pictures|the theme [\w-]+: column "\w+"): /gm, "");
  const startsWithFile = /^[^\s:]*[./]\w/.test(text);
  return (startsWithFile ? text : text.charAt(0).toUpperCase() + text.slice(1)) + (/[.?!…]$/.test(text) ? "" : ".");
}

/**
 * @param {Form} form
 * @param {Remark} remark
 */
function fieldOf(form, remark) {
  const names = [remark.field ?? "", ...mentioned(remark.text)];
  if (remark.level === "error") {
    const text = JSON.stringify(remark.text);
    blamed = blamed.text === text ? blamed : { text, field: form.filled.edited };
    names.push(blamed.field);
  }
  return [...names, ...mentioned(remark.hint)].map((name) => name && form.field(name)).find(Boolean) || null;
}

/**
 * Shows these in place of the earlier ones.
 * @param {Form} form
 * @param {Remark[]} remarks
 */
export function showRemarks(form, remarks) {
  document.querySelectorAll(".remark").forEach((remark) => remark.remove());
  for (const control of document.querySelectorAll("[aria-describedby]")) {
    control.removeAttribute("aria-describedby");
    control.removeAttribute("aria-invalid");
  }
  let spoken = "";
  for (const [index, remark] of remarks.entries()) {
    const lines = [remark.text, remark.hint].flatMap((pieces) => (pieces ? [sentence(form, pieces)] : []));
    const element = make("p", `remark ${remark.level}`, ...lines.map((line) => make("span", "", line)));
    element.id = `remark-${index}`;
    const isError = remark.level === "error";
    const field = fieldOf(form, remark);
    const section = field?.closest("details");
    if (section && isError && !section.open) {
      section.open = true;
    }
    if (isError) {
      spoken = lines.join(" ");
    }
    if (!field || section?.open === false) {
      part("general").append(element);
      continue;
    }
    // It goes under the field's row, so that no other field moves sideways.
    let last = field;
    for (let next = field.nextElementSibling; next && isBeside(field, next); next = next.nextElementSibling) {
      last = next;
    }
    last.after(element);
    const control = field.querySelector("input:not([hidden]), select, textarea, button");
    control?.setAttribute("aria-describedby", `${control.getAttribute("aria-describedby") ?? ""} ${element.id}`.trim());
    if (isError) {
      control?.closest("input, select, textarea")?.setAttribute("aria-invalid", "true");
      pointTo(element, lines[0]);
    }
  }
  if (spoken === "") {
    blamed = { text: "", field: "" };
  }
  if (part("spoken").textContent !== spoken) {
    part("spoken").textContent = spoken;
  }
}

/**
 * @param {Element} field
 * @param {Element} next
 */
function isBeside(field, next) {
  const box = next.getBoundingClientRect();
  return next.matches(".remark") || box.height === 0 || box.top < field.getBoundingClientRect().bottom;
}

/**
 * An error that is out of sight gets a way to it from the bar.
 * @param {Element} error
 * @param {string} text
 */
function pointTo(error, text) {
  const panel = part("panel").getBoundingClientRect();
  const { top, bottom } = error.getBoundingClientRect();
  if (top < panel.top || bottom > Math.min(panel.bottom, innerHeight)) {
    const button = Object.assign(make("button", "plain", "Show me"), { type: "button" });
    button.addEventListener("click", showError);
    part("general").append(make("p", "remark error pointer", make("span", "", text), button));
  }
}

/** Brings the field with an error into view. */
export function showError() {
  const error = document.querySelector("form .remark.error");
  document.querySelector(".pointer")?.remove();
  part("enlarge").ariaPressed = "false";
  error?.scrollIntoView({ block: "center" });
  const control = error && document.querySelector(`[aria-describedby~="${error.id}"]`);
  if (control instanceof HTMLElement) {
    control.focus({ preventScroll: true });
  }
}

/**
 * Shows why something failed, unless it was cancelled.
 * @param {Form} form
 * @param {unknown} failure
 */
export function showFailure(form, failure) {
  if (failure instanceof Refusal) {
    showRemarks(form, [failure.remark]);
  } else if (failure instanceof Error && failure.name !== "AbortError") {
    showRemarks(form, []);
    part("general").append(make("p", "remark error", make("span", "", sentence(form, [failure.message]))));
    part("spoken").textContent = failure.message;
  }
}

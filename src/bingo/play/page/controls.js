// The caller's buttons and keys.

import { openClaim } from "./claim.js";
import { find, part, styled } from "./dom.js";
import { act, cue, currentCall, fail, isSecret, isSettled, isView, list, setup, state, watch } from "./game.js";
import { openOptions } from "./options.js";
import { toggleSpeech } from "./speech.js";

/** @import { State } from "./api.js" */

const entry = find("entry", HTMLInputElement);

/** What each button does, by its id. @type {Record<string, () => void>} */
const commands = {
  draw: () => act({ action: "draw" }),
  undo: () => act({ action: "undo" }),
  next: () => act({ action: "next" }),
  auto: () => cue({ cue: "timed", on: !state.timed }),
  reveal: () => cue({ cue: "reveal" }),
  repeat: () => cue({ cue: "repeat" }),
  winners: () => cue({ cue: "panel", panel: "results" }),
  claim: openClaim,
  options: openOptions,
  speech: toggleSpeech,
  fullscreen() {
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(fail);
  },
};

/** The keys that change only this window, and so work on the projector's too. @type {Record<string, string>} */
const ownKeys = { s: "speech", f: "fullscreen" };

/** The button behind each key. The page keys are those of a presenter's remote. @type {Record<string, string>} */
const keys = {
  " ": "draw",
  arrowright: "draw",
  pagedown: "draw",
  u: "undo",
  arrowleft: "undo",
  pageup: "undo",
  a: "auto",
  c: "claim",
  n: "next",
  p: "repeat",
  r: "reveal",
  w: "winners",
  o: "options",
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const isInDialog = !isView && document.querySelector("dialog[open]") !== null;
  const pressesButton = key === " " && event.target instanceof Element && event.target.matches("button, a");
  if (event.ctrlKey || event.metaKey || event.altKey || isInDialog || pressesButton) {
    return;
  }
  const known = isView ? ownKeys : { ...keys, ...ownKeys };
  if (event.target === entry) {
    if (key === "escape") {
      entry.blur();
    }
  } else if (!isView && (key === "e" || /^\d$/.test(key))) {
    // A digit goes on into the field, as the start of a ball's number.
    entry.focus();
    if (key === "e") {
      event.preventDefault();
    }
  } else if (Object.hasOwn(known, key)) {
    event.preventDefault();
    // A key that is held down must not empty the cage. While an answer is awaited, the buttons are out of date.
    if (!event.repeat && !(isSettled() && part(known[key]).matches(":disabled"))) {
      commands[known[key]]();
    }
  }
}

/**
 * The second click of a double one does nothing, and a button that was clicked lets go of the keys.
 * @param {MouseEvent} event
 */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button && event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (event.detail > 0) {
    button?.blur();
  }
}

/** @param {State} before */
function show(before) {
  const isDry = state.over || state.calls.length === list().calls.length;
  find("draw", HTMLButtonElement).disabled = isDry;
  find("auto", HTMLButtonElement).disabled = isDry;
  find("undo", HTMLButtonElement).disabled = !state.can_undo;
  find("reveal", HTMLButtonElement).disabled = !isSecret();
  find("repeat", HTMLButtonElement).disabled = currentCall() === null;
  part("next-title").textContent = state.next;
  entry.placeholder = list().bands.length > 0 ? "Type ball" : "Type call";
  const timer = styled(part("auto"), { pace: `${state.pace}s` });
  timer.ariaPressed = String(state.timed);
  if (state.countdowns !== before.countdowns) {
    for (const countdown of timer.getAnimations({ subtree: true })) {
      countdown.currentTime = 0;
    }
  }
}

export function prepareControls() {
  for (const [id, command] of Object.entries(commands)) {
    part(id).addEventListener("click", command);
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  part("entry-form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (entry.value.trim() !== "") {
      act({ action: "enter", text: entry.value });
    }
    entry.value = "";
    entry.blur();
  });
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick, { capture: true });
  part("reveal").hidden = setup.lists.every(({ calls }) => calls.every((call) => call.clue === null));
  watch(show);
  show(state);
}

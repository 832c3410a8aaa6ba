// The caller's controls. The game itself lives in dauber: this page only asks for changes and shows them.

import { fetchSetup, fetchState, sendAction, Unreachable } from "./api.js";
import { openClaim, prepareClaims } from "./claim.js";
import { find, make, part, styled } from "./dom.js";
import { currentClue, drawPattern, showCalls, showFacts } from "./screen.js";

/** @import { Action, State } from "./api.js" */

const POLL_MS = 500;
const PATTERN_STEP_MS = 1500;
const NOTICE_MS = 5000;

const setup = await fetchSetup();
let state = await fetchState();
let revealed = false;
let patternStep = 0;
let timer = 0;
let noticeTimer = 0;
let offline = false;
/** Actions go one at a time, each knowing what the one before it did. */
let queue = Promise.resolve();

const entry = find("entry", HTMLInputElement);
const pace = find("pace", HTMLInputElement);
const gameChoice = find("game", HTMLSelectElement);
const options = find("options-dialog", HTMLDialogElement);

const isOn = (/** @type {string} */ id) => part(id).ariaPressed === "true";
const pattern = () => setup.patterns.find(({ name }) => name === state.pattern) ?? setup.patterns[0];
const currentCall = () => (state.calls.length > 0 ? setup.calls[state.calls[state.calls.length - 1] - 1] : null);

function show() {
  const secret = Boolean(currentCall()?.clue) && !revealed;
  find("reveal", HTMLButtonElement).disabled = !secret;
  showCalls(setup, state.calls, secret);
  showFacts(setup, state, pattern());
  drawPattern(part("pattern-picture"), setup, pattern(), patternStep);
}

/** @param {string} text Nothing clears the notice. */
function notify(text) {
  clearTimeout(noticeTimer);
  part("notice").textContent = text;
  part("notice").hidden = text === "";
  if (text && !offline) {
    noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
  }
}

/** @param {Error} error */
function fail(error) {
  offline = error instanceof Unreachable;
  setTimed(false);
  notify(error.message);
}

/** @param {State} next */
function accept(next) {
  if (next.run !== state.run) {
    // dauber was started again, perhaps with other patterns.
    location.reload();
  } else if (next.revision > state.revision) {
    const called = next.game === state.game && next.calls.length - state.calls.length === 1;
    revealed &&= next.calls.at(-1) === state.calls.at(-1);
    state = next;
    show();
    if (called) {
      speak();
    }
  }
}

/** @param {Action} action */
function act(action) {
  clearTimeout(timer);
  if (action.action !== "draw") {
    setTimed(false);
  }
  const send = async () => {
    accept(await sendAction(action, state));
    notify("");
    setTimed(isOn("auto"));
  };
  queue = queue.then(send).catch(fail);
}

/** Keeps a second window, such as the projector's, in step. */
async function poll() {
  await fetchState().then((next) => {
    if (offline) {
      offline = false;
      notify("");
    }
    accept(next);
  }, fail);
  setTimeout(poll, POLL_MS);
}

const seconds = () => (pace.value !== "" && pace.validity.valid ? pace.valueAsNumber : setup.pace);

/** @param {boolean} wanted Whether to count down, from the start, to the next call. */
function setTimed(wanted) {
  const on = wanted && state.calls.length < setup.calls.length;
  clearTimeout(timer);
  const button = styled(part("auto"), { pace: `${seconds()}s` });
  button.ariaPressed = String(on);
  for (const countdown of button.getAnimations({ subtree: true })) {
    countdown.currentTime = 0;
  }
  if (on) {
    timer = setTimeout(() => act({ action: "draw" }), seconds() * 1000);
  }
}

function speak() {
  const call = currentCall();
  if (call && isOn("speech")) {
    const letter = call.band === null ? "" : setup.bands[call.band].letter;
    speechSynthesis.cancel();
    const clue = currentClue(setup, state.calls);
    speechSynthesis.speak(new SpeechSynthesisUtterance(clue ?? (letter ? `${letter}, ${call.text}` : call.text)));
  }
}

function openOptions() {
  setTimed(false);
  gameChoice.selectedIndex = state.game;
  const choices = setup.patterns.map((choice) => {
    const button = make("button", "", drawPattern(make("div", "mini"), setup, choice, 0), choice.title);
    button.ariaPressed = String(choice.name === state.pattern);
    button.addEventListener("click", () => {
      options.close();
      act({ action: "pattern", name: choice.name });
    });
    return button;
  });
  part("patterns").replaceChildren(...choices);
  options.showModal();
}

/** What each button does, by its id. @type {Record<string, () => void>} */
const commands = {
  draw: () => act({ action: "draw" }),
  undo: () => act({ action: "undo" }),
  next: () => act({ action: "next" }),
  auto: () => setTimed(!isOn("auto")),
  options: openOptions,
  claim() {
    setTimed(false);
    openClaim();
  },
  reveal() {
    revealed = true;
    show();
  },
  speech() {
    part("speech").ariaPressed = String(!isOn("speech"));
    sessionStorage.setItem("speech", String(isOn("speech")));
    speak();
  },
  fullscreen() {
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(fail);
  },
};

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
  r: "reveal",
  s: "speech",
  o: "options",
  f: "fullscreen",
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
    return;
  }
  if (event.target === entry) {
    if (key === "escape") {
      entry.blur();
    }
  } else if (key === "e" || /^\d$/.test(key)) {
    // A digit goes on into the field, as the start of a ball's number.
    entry.focus();
    if (key === "e") {
      event.preventDefault();
    }
  } else if (Object.hasOwn(keys, key)) {
    event.preventDefault();
    // A key that is held down must not empty the cage.
    if (!event.repeat) {
      part(keys[key]).click();
    }
  }
}

function listen() {
  for (const [id, command] of Object.entries(commands)) {
    part(id).addEventListener("click", command);
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  }
  part("entry-form").addEventListener("submit", (event) => {
    event.preventDefault();
    act({ action: "enter", text: entry.value });
    entry.value = "";
  });
  part("game-form").addEventListener("submit", (event) => {
    event.preventDefault();
    options.close();
    act({ action: "game", game: gameChoice.selectedIndex });
  });
  pace.addEventListener("change", () => sessionStorage.setItem("pace", pace.value));
  document.addEventListener("keydown", onKey);
  prepareClaims(setup);
}

document.title = part("title").textContent = setup.title;
entry.placeholder = setup.bands.length > 0 ? "Ball from a cage" : "Entry from a hat";
pace.value = sessionStorage.getItem("pace") ?? String(setup.pace);
part("speech").hidden = !("speechSynthesis" in window);
part("speech").ariaPressed = sessionStorage.getItem("speech") ?? "false";
part("reveal").hidden = setup.calls.every((call) => call.clue === null);
gameChoice.append(...setup.games.map((game) => new Option(game.title)));
listen();
show();
poll();
setInterval(() => drawPattern(part("pattern-picture"), setup, pattern(), ++patternStep), PATTERN_STEP_MS);

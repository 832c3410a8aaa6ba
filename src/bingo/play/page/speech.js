// Saying each call aloud, in the windows whose voice is on.

import { sendCue } from "./api.js";
import { part } from "./dom.js";
import { currentCall, list, notify, setup, state, watch } from "./game.js";

const CHECK_MS = 200;
/** dauber holds a timed call for a little longer than this after it hears that a window is speaking. */
const HOLD_MS = 2000;
/** A browser may list its voices only a moment after it is asked. */
const VOICES_MS = 700;
/** Some voices never say that they have finished. */
const LONGEST_MS = 60_000;

const canSpeak = "speechSynthesis" in window;
const isOn = () => part("speech").ariaPressed === "true";
let checker = 0;

/** @param {string} tag */
function voiceFor(tag) {
  const own = (/** @type {SpeechSynthesisVoice} */ voice) => voice.lang.toLowerCase().replace("_", "-");
  const voices = speechSynthesis.getVoices().sort((a, b) => Number(b.localService) - Number(a.localService));
  const base = tag.toLowerCase().split("-")[0];
  return voices.find((voice) => own(voice) === tag.toLowerCase()) ?? voices.find((voice) => own(voice).split("-")[0] === base);
}

function reportVoices() {
  if (speechSynthesis.getVoices().length === 0) {
    notify("This browser has no voice, so the calls cannot be spoken. Try another browser, or install a voice.");
  } else if (setup.lang && !voiceFor(setup.lang)) {
    const name = new Intl.DisplayNames("en", { type: "language" }).of(setup.lang.split("-")[0]);
    notify(`This browser has no voice for ${name}, so it speaks with its usual one.`);
  }
}

/** Tells dauber for as long as the voice is heard. A request that fails only lets the timer go on. */
function holdTimer() {
  const tell = (/** @type {boolean} */ on) => sendCue({ cue: "speaking", on }).catch(() => null);
  let elapsed = 0;
  tell(true);
  clearInterval(checker);
  checker = setInterval(() => {
    elapsed += CHECK_MS;
    if (!(speechSynthesis.speaking || speechSynthesis.pending) || elapsed > LONGEST_MS) {
      clearInterval(checker);
      tell(false);
    } else if (elapsed % HOLD_MS === 0) {
      tell(true);
    }
  }, CHECK_MS);
}

function speak() {
  const call = currentCall();
  if (!call || !isOn()) {
    return;
  }
  const letter = call.band === null ? "" : list().bands[call.band].letter;
  const nickname = state.nicknames ? call.nickname : null;
  const before = nickname ?? letter;
  const utterance = new SpeechSynthesisUtterance(state.clue ?? (before ? `${before}, ${call.text}` : call.text));
  const lang = nickname ? "en-GB" : setup.lang;
  if (lang) {
    utterance.lang = lang;
    utterance.voice = voiceFor(lang) ?? null;
  }
  utterance.addEventListener("error", ({ error }) => {
    if (error === "not-allowed") {
      notify("The browser speaks only after a click or a key in this window.");
    } else if (error !== "interrupted" && error !== "canceled") {
      notify("The voice is not working. Try another browser, or install a voice.");
    }
  });
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
  holdTimer();
}

export function toggleSpeech() {
  if (!canSpeak) {
    notify("This browser has no voice, so the calls cannot be spoken. Try another browser.");
    return;
  }
  part("speech").ariaPressed = String(!isOn());
  sessionStorage.setItem("speech", String(isOn()));
  if (isOn()) {
    speechSynthesis.getVoices();
    setTimeout(reportVoices, VOICES_MS);
    speak();
  } else {
    speechSynthesis.cancel();
  }
}

export function prepareSpeech() {
  part("speech").ariaPressed = (canSpeak && sessionStorage.getItem("speech")) || "false";
  watch((before) => state.announcements !== before.announcements && speak());
}

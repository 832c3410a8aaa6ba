// A player's phone: joining, following the calls, marking the cards and claiming.

import { drawCards, keep, recall } from "./cards.js";
import { find, make, part, styled } from "./dom.js";

/** @import { Hand } from "./cards.js" */

/**
 * @typedef {object} PhoneState
 * @property {string} run
 * @property {number} serial
 * @property {string} title
 * @property {number} round Rises with every game that is started.
 * @property {number} game
 * @property {string} goal
 * @property {string} about
 * @property {number[]} example The cells of one way to win.
 * @property {string | null} prize
 * @property {string[]} calls Without the latest, while that is `secret`.
 * @property {string | null} clue
 * @property {boolean} secret
 * @property {string | null} picture
 * @property {string | null} nickname
 * @property {string[]} winners
 * @property {boolean} over
 */

const RETRY_MS = 1000;
/** Longer than dauber waits for a change, so only a dead connection takes this long. */
const PATIENCE_MS = 19_000;
const RECENT = 4;

const room = `dauber${location.pathname}`;
const secret = recall(room) ?? newSecret();
/** @type {PhoneState | null} */
let state = null;
/** The round whose cards are shown, and their shape. */
let dealt = { key: "", columns: 0, cells: 0 };
let waiting = new AbortController();

function newSecret() {
  const made = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  keep(room, made);
  return made;
}

/**
 * @param {string} path
 * @param {object} [body] Makes the request a POST.
 */
function ask(path, body, stopper = new AbortController()) {
  const headers = { authorization: `Bearer ${secret}`, "content-type": "application/json" };
  setTimeout(() => stopper.abort(), PATIENCE_MS);
  return fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal: stopper.signal });
}

/**
 * @param {string} text
 * @param {"" | "win" | "fault"} kind
 */
const say = (text, kind = "") => Object.assign(part("message"), { textContent: text, className: kind });

/** @param {PhoneState} now */
async function deal(now) {
  const key = `${room}${now.round}/${now.game}`;
  if (dealt.key === key + now.run) {
    return;
  }
  const response = await ask(`cards/${now.game}`);
  document.body.classList.toggle("joined", response.ok);
  part("join").hidden = response.status !== 401;
  if (response.status === 401) {
    return;
  }
  /** @type {Hand & { player: string }} */
  const hand = await response.json();
  dealt = { key: key + now.run, columns: hand.columns, cells: hand.cards[0].cells.length };
  part("cards").replaceChildren(...drawCards(hand, key));
  part("game").textContent = hand.title;
  part("player").textContent = hand.player;
  styled(document.body, { color: hand.color });
}

/** @param {PhoneState} now */
function show(now) {
  const earlier = (now.secret ? now.calls : now.calls.slice(0, -1)).slice().reverse();
  const latest = now.secret ? "" : now.calls.at(-1);
  const picture = now.picture ? [Object.assign(make("img", ""), { src: `list/${now.run}/${now.picture}`, alt: "" })] : [];
  const lines = now.clue === null ? [latest ?? "Eyes down", now.nickname] : [now.clue, latest];
  const { length } = lines[0] ?? "";
  const call = make("strong", length > 12 ? "long" : length > 4 ? "medium" : "", make("bdi", "", lines[0] ?? ""));
  part("call").replaceChildren(...picture, make("p", "", call, make("bdi", "", lines[1] ?? "")));
  const chips = (/** @type {string[]} */ calls) => calls.map((text) => make("li", "", make("bdi", "", text)));
  const isWordy = part("recent").classList.toggle("wordy", earlier.some((text) => text.length > 4));
  part("recent").replaceChildren(...chips(earlier.slice(0, isWordy ? RECENT - 1 : RECENT)));
  part("all").replaceChildren(...chips([...now.calls].reverse()));
  part("count").textContent = `All ${now.calls.length} calls`;
  part("goal").textContent = now.prize === null ? now.goal : `${now.goal}: ${now.prize}`;
  part("about").textContent = now.about;
  const dots = Array.from({ length: now.example.length > 0 ? dealt.cells : 0 }, (_, cell) => {
    return make("i", now.example.includes(cell) ? "on" : "");
  });
  styled(part("shape"), { columns: dealt.columns }).replaceChildren(...dots);
  document.title = part("title").textContent = now.title;
  find("bingo", HTMLButtonElement).disabled = now.over;
  if (now.over) {
    say("That was the last game. Thank you for playing!");
  } else if (now.winners.length > 0) {
    const isOwn = now.winners.includes(part("player").textContent ?? "");
    say(isOwn ? "Bingo! You have won." : `Won by ${now.winners.join(" and ")}.`, isOwn ? "win" : "");
  } else if (now.calls.length !== state?.calls.length || now.goal !== state.goal || state.winners.length > 0 || state.over) {
    say("");
  }
}

async function follow() {
  for (let seen = 0; ; ) {
    waiting = new AbortController();
    try {
      const response = await ask(`state/${seen}`, undefined, waiting);
      if (response.status === 404) {
        part("offline").textContent = await response.text();
      }
      /** @type {PhoneState} */
      const now = await response.json();
      await deal(now);
      show(now);
      state = now;
      seen = now.serial;
      part("offline").hidden = true;
    } catch {
      seen = 0;
      if (waiting.signal.reason !== "wake") {
        part("offline").hidden = false;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
  }
}

/** Asks afresh, as a connection may have died while the phone slept. */
function wake() {
  if (document.visibilityState === "visible") {
    waiting.abort("wake");
    navigator.wakeLock?.request("screen").catch(() => null);
  }
}

/**
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>} Nothing, after saying why.
 */
async function post(path, body) {
  const response = await ask(path, body).catch(() => null);
  if (response?.ok) {
    return response.json();
  }
  say(response ? await response.text() : "The caller cannot be reached. Try again, or call out!", "fault");
  return null;
}

part("join").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await post("join", { name: find("name", HTMLInputElement).value })) {
    say("");
    wake();
  }
});

part("bingo").addEventListener("click", async () => {
  const verdict = await post("claim", { round: state?.round ?? 0 });
  if (verdict?.win) {
    say(verdict.late ? "You have it, but from an earlier call. The caller decides." : "Bingo! You have won.", "win");
  } else if (verdict) {
    say("Not yet. Check your marks against the calls.", "fault");
  }
});

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
follow();

// This window's copy of the game. The game itself lives in dauber: a window only asks for changes and shows them.

import { fetchSetup, fetchState, sendAction, sendCue, Unreachable } from "./api.js";
import { part } from "./dom.js";

/** @import { Action, Cue, State } from "./api.js" */

const RETRY_MS = 500;
const NOTICE_MS = 6000;

export const setup = await fetchSetup();
export let state = await fetchState();
/** Whether this window is the projector's. */
export const isView = location.pathname.endsWith("/view");

/** @type {((before: State) => void)[]} */
const watchers = [];
/** Requests go one at a time, each knowing what the one before it did. */
let queue = Promise.resolve();
let waiting = 0;
let offline = false;
let noticeTimer = 0;

export const list = () => setup.lists[setup.games[state.game].list];
export const currentCall = () => (state.calls.length > 0 ? list().calls[state.calls[state.calls.length - 1] - 1] : null);
export const isSecret = () => state.clue !== null && !state.revealed;

/** Whether the state has all that this window has asked for. */
export const isSettled = () => waiting === 0;

/** @param {(before: State) => void} watcher Called after every change. */
export const watch = (watcher) => watchers.push(watcher);

/**
 * @param {string} text Nothing clears the notice.
 * @param {"fault" | "news"} kind
 */
export function notify(text, kind = "fault") {
  clearTimeout(noticeTimer);
  Object.assign(part("notice"), { textContent: text, hidden: text === "", className: kind });
  if (text && !offline) {
    noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
  }
}

/** @param {Error} error */
export function fail(error) {
  offline = error instanceof Unreachable;
  notify(error.message);
}

/** @param {State} next */
function accept(next) {
  const before = state;
  if (next.run !== state.run) {
    // dauber was started again, perhaps with other patterns.
    location.reload();
    return;
  }
  if (next.serial > state.serial) {
    state = next;
  }
  watchers.forEach((watcher) => watcher(before));
}

/**
 * @param {() => Promise<State>} request
 * @param {(error: Error) => void} onRefusal
 */
export function send(request, onRefusal = fail) {
  waiting += 1;
  queue = queue.then(async () => {
    const next = await request().catch(onRefusal);
    waiting -= 1;
    accept(next ?? state);
  });
}

/** @param {Action} action */
export const act = (action) => send(() => sendAction(action, state).finally(() => notify("")));

/** @param {Cue} change */
export const cue = (change) => send(() => sendCue(change));

/** Keeps this window in step with every other, for ever. */
export async function follow() {
  for (;;) {
    try {
      const next = await fetchState(offline ? undefined : state);
      if (offline) {
        offline = false;
        notify("");
      }
      accept(next);
    } catch (error) {
      fail(/** @type {Error} */ (error));
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

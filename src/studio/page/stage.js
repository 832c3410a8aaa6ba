// The preview, which follows each change, and the bar that shows any long piece of work.

import { find, make, part } from "./dom.js";
import { ask } from "./engine.js";
import { showFailure, showRemarks } from "./remarks.js";

/**
 * @typedef {import("./engine.js").Request} Request
 * @typedef {import("./engine.js").Reply} Reply
 * @typedef {import("./engine.js").Held} Held
 *
 * @typedef {object} Tab
 * @property {import("./form.js").Form} form
 * @property {"cards" | "merge"} product What its actions start with.
 * @property {() => Omit<Request, "action"> | string} job Or else what to do first.
 * @property {(reply: Reply) => void} shown
 * @property {(files: Held[]) => void} take Files that were dropped on no field.
 * @property {() => unknown} [opened]
 */

/** Shorter work would only make the bar flicker. */
const PATIENCE_MS = 300;
/** The least height, in pixels, of what is above and below the preview. */
const AROUND_PREVIEW = 210;

const step = find("step", HTMLInputElement);
/** @type {Tab | null} */
let tab = null;
let index = 0;
let isWanted = false;
/** @type {Promise<void> | null} */
let drawing = null;
/** @type {Set<AbortController>} */
const running = new Set();
let changes = 0;

/**
 * Marks the preview as out of date until a change is complete, which must itself ask for the next preview.
 * @template T
 * @param {() => Promise<T>} change
 */
export async function changing(change) {
  changes += 1;
  part("stage").ariaBusy = "true";
  try {
    return await change();
  } finally {
    changes -= 1;
    part("stage").ariaBusy = String(changes > 0);
  }
}

/**
 * Asks the engine, with a bar and a way to cancel if that takes a while.
 * @param {string} name
 * @param {Request} request
 */
export async function askPatiently(name, request) {
  const stopper = new AbortController();
  const bar = find("progress", HTMLProgressElement);
  if (running.size === 0) {
    part("work-name").textContent = name;
    bar.removeAttribute("value");
  }
  running.add(stopper);
  const timer = setTimeout(() => (part("working").hidden = false), PATIENCE_MS);
  try {
    return await ask(request, { signal: stopper.signal, progress: (percent) => (bar.value = percent) });
  } finally {
    clearTimeout(timer);
    running.delete(stopper);
    part("working").hidden ||= running.size === 0;
  }
}

/**
 * An image that has been decoded, so that showing it never blinks.
 * @param {Blob} png
 * @param {string} alt
 */
export async function picture(png, alt) {
  const image = Object.assign(make("img", ""), { src: URL.createObjectURL(png), alt });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** @param {string} text */
function showNothing(text) {
  part("pages").replaceChildren(Object.assign(make("p", "", text), { id: "empty" }));
  part("paper").textContent = part("counts").textContent = "";
  part("stepper").hidden = true;
}

/** @param {Tab} own */
async function draw(own) {
  const job = own.job();
  if (typeof job === "string") {
    showNothing(job);
    return showRemarks(own.form, []);
  }
  const view = own.product === "merge" && !document.querySelector("#views [value=sheet]:checked") ? "card" : "sheet";
  const pixels = Math.round(Math.max(Math.min(innerWidth, innerHeight - AROUND_PREVIEW) * Math.min(devicePixelRatio, 2), 600));
  const action = own.product === "merge" ? `merge-${view}` : "cards-preview";
  const reply = await askPatiently("Drawing", { ...job, action, index, pixels });
  const { steps = 1, sides = 1, index: shown = 0 } = reply;
  const name = `${view} ${shown + 1} of ${steps}`;
  const front = await picture(reply.files[0], name);
  if (own !== tab) {
    return;
  }
  // The last back stays until the new one is drawn, which waits for a pause.
  const oldBack = sides > 1 ? [...part("pages").querySelectorAll("img + img")] : [];
  part("pages").replaceChildren(front, ...oldBack);
  part("paper").textContent = reply.paper ?? "";
  part("counts").textContent = reply.counts ?? "";
  part("step-name").textContent = view === "card" ? "Card" : "Sheet";
  part("steps").textContent = `of ${steps.toLocaleString("en")}`;
  part("stepper").hidden = false;
  if (!isWanted) {
    index = shown;
    step.value = String(shown + 1);
  }
  own.shown(reply);
  showRemarks(own.form, reply.remarks ?? []);
  if (sides > 1 && !isWanted) {
    const other = await askPatiently("Drawing", { ...job, action, index: shown, side: 1, pixels });
    const back = await picture(other.files[0], `The back of ${name}`);
    if (own === tab) {
      part("pages").replaceChildren(front, back);
      // A back may have faults of its own.
      showRemarks(own.form, [...new Map([reply, other].flatMap(({ remarks = [] }) => remarks).map((it) => [JSON.stringify(it), it])).values()]);
    }
  }
}

/** Draws again. Changes that come while one is drawn wait for it, and are then drawn as one. */
export function refresh() {
  isWanted = true;
  part("status").textContent = "";
  part("command").hidden = true;
  drawing ??= changing(async () => {
    await null;
    for (let own = tab; isWanted && own !== null; own = tab) {
      isWanted = false;
      try {
        await draw(own);
        document.body.classList.remove("stale");
      } catch (failure) {
        if (own === tab) {
          document.body.classList.add("stale");
          showFailure(own.form, failure);
          if (part("pages").querySelector("img") === null) {
            showNothing("There is nothing to show yet.");
          }
        }
      }
    }
    drawing = null;
  });
  return drawing;
}

/** @param {Tab} next */
export function stage(next) {
  if (tab !== null) {
    showNothing("Drawing…");
  }
  tab = next;
  index = 0;
  part("panel").scrollTop = 0;
  part("enlarge").ariaPressed = "false";
  part("views").hidden = part("pngs").hidden = next.product !== "merge";
  part("shuffle").hidden = next.form.element.id !== "bingo";
  return refresh();
}

/** @param {number} to */
function go(to) {
  index = Math.min(Math.max(Math.floor(to), 0), Number.MAX_SAFE_INTEGER);
  refresh();
}

part("earlier").addEventListener("click", () => go(index - 1));
part("later").addEventListener("click", () => go(index + 1));
part("enlarge").addEventListener("click", () => (part("enlarge").ariaPressed = String(part("enlarge").ariaPressed !== "true")));
part("views").addEventListener("input", () => go(0));
step.addEventListener("input", () => step.valueAsNumber >= 1 && go(step.valueAsNumber - 1));
part("cancel").addEventListener("click", () => {
  isWanted = false;
  running.forEach((stopper) => stopper.abort());
  part("status").textContent = "Cancelled.";
  part("pdf").focus();
});

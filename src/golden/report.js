// The viewer of the diff report: shows one failure at a time, side by side or under a slider.

const MAX_ZOOM = 64;
/** A step to a small change leaves enough around it to tell where it is. */
const MAX_STEP_ZOOM = 8;

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement[]}
 */
const all = (selector, root = document) =>
  Array.from(root.querySelectorAll(selector)).filter((element) => element instanceof HTMLElement);

const sections = all("section");
const entries = all("#failures button");
const modeButtons = /** @type {HTMLButtonElement[]} */ (all("button[data-mode]"));
const split = /** @type {HTMLInputElement} */ (all("#split")[0]);

let current = 0;
let wantedMode = "side";
/** @type {number | null} Screen pixels to an image pixel, or null to fit the view. */
let zoom = null;
/** The image pixel that zooming keeps in the middle. */
let centre = { x: 0, y: 0 };
/** @type {typeof centre | null} A changed pixel that zooming in goes to, until the user scrolls. */
let aim = null;
/** @type {number[][]} Each changed region's first pixel, its last, and one to aim at, as x and y. */
let changes = [];
/** The region that has been stepped to, or -1. */
let change = -1;

/** @returns {HTMLElement | undefined} */
const panes = () => all(".panes", sections[current])[0];
const visibleViews = () => all(".view", sections[current]).filter((view) => view.offsetWidth > 0);

function fittingZoom() {
  const [view] = visibleViews();
  const { width, height } = panes()?.dataset ?? {};
  if (!view) return 1;
  // Less the borders; the client size would change as scroll bars come and go.
  const fit = Math.min((view.offsetWidth - 3) / Number(width), (view.offsetHeight - 3) / Number(height));
  return fit < 1 ? fit : Math.min(Math.floor(fit), MAX_ZOOM);
}

function draw() {
  const section = sections[current];
  const comparable = all(".expected, .actual", section).length === 2;
  /** @type {Record<string, boolean>} */
  const possible = { side: true, slider: comparable, diff: all(".diff", section).length > 0 };
  const mode = possible[wantedMode] ? wantedMode : "side";
  document.body.dataset.mode = mode;
  for (const button of modeButtons) {
    button.disabled = !possible[button.dataset.mode ?? ""];
    button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
  }
  const scale = zoom ?? fittingZoom();
  section.style.setProperty("--zoom", String(scale));
  section.classList.toggle("magnified", scale > 1);
  all("#zoom")[0].textContent = `${Math.round(scale * 100)}%`;
  const count = changes.length;
  all("#changes")[0].hidden = count === 0;
  all("#change")[0].textContent = change < 0 ? `${count} change${count === 1 ? "" : "s"}` : `Change ${change + 1} of ${count}`;
  all(".outline", section).forEach((outline, index) => outline.classList.toggle("current", index % count === change));
  for (const view of visibleViews()) {
    view.scrollTo(centre.x * scale - view.clientWidth / 2, centre.y * scale - view.clientHeight / 2);
    placed.set(view, position(view));
  }
}

/** @type {WeakMap<HTMLElement, string>} Where this script last scrolled each view. */
const placed = new WeakMap();
/** @param {HTMLElement} view */
const position = (view) => `${view.scrollLeft},${view.scrollTop}`;

/**
 * Moves the other views to where the user scrolled this one.
 * @param {HTMLElement} view
 */
function follow(view) {
  if (zoom === null || view.offsetWidth === 0 || placed.get(view) === position(view)) return;
  aim = null;
  centre = { x: (view.scrollLeft + view.clientWidth / 2) / zoom, y: (view.scrollTop + view.clientHeight / 2) / zoom };
  for (const other of visibleViews()) {
    if (other !== view) other.scrollTo(view.scrollLeft, view.scrollTop);
    placed.set(other, position(other));
  }
}

/** @param {number[]} region */
const aimOf = ([, , , , x, y]) => ({ x: x + 0.5, y: y + 0.5 });

/** Fits the image, and aims the next zoom at the first change. */
function fit() {
  const { width, height } = panes()?.dataset ?? {};
  zoom = null;
  change = -1;
  centre = { x: Number(width) / 2, y: Number(height) / 2 };
  aim = changes.length > 0 ? aimOf(changes[0]) : null;
  draw();
}

/** @param {1 | -1} direction */
function stepChange(direction) {
  const [view] = visibleViews();
  if (!view || changes.length === 0) return;
  change = (Math.max(change, direction > 0 ? -1 : 0) + direction + changes.length) % changes.length;
  const [left, top, right, bottom] = changes[change];
  const room = 0.8 * Math.min(view.offsetWidth / (right + 1 - left), view.offsetHeight / (bottom + 1 - top));
  zoom = Math.max(Math.min(2 ** Math.floor(Math.log2(room)), MAX_STEP_ZOOM), fittingZoom());
  centre = { x: (left + right + 1) / 2, y: (top + bottom + 1) / 2 };
  aim = aimOf(changes[change]);
  draw();
}

function addOutlines() {
  for (const canvas of all(".canvas:not(:has(.outline))", sections[current])) {
    for (const [x, y, right, bottom] of changes) {
      const outline = Object.assign(document.createElement("div"), { className: "outline" });
      outline.style.cssText = `--x:${x};--y:${y};--across:${right + 1 - x};--down:${bottom + 1 - y}`;
      canvas.append(outline);
    }
  }
}

function toggleOutlines() {
  const [button] = all("#outlines");
  button.ariaPressed = String(button.ariaPressed !== "true");
}

/** @param {1 | -1} direction To the next power of two, so that magnified pixels are all one size. */
function stepZoom(direction) {
  const power = Math.log2(zoom ?? fittingZoom());
  const next = 2 ** (direction > 0 ? Math.floor(power) + 1 : Math.ceil(power) - 1);
  zoom = Math.min(Math.max(next, Math.min(fittingZoom(), 1)), MAX_ZOOM);
  centre = (direction > 0 && aim) || centre;
  draw();
}

/** @param {number} index */
function show(index) {
  if (!sections[index]) return;
  sections[current].hidden = true;
  entries[current].removeAttribute("aria-current");
  current = index;
  sections[current].hidden = false;
  entries[current].setAttribute("aria-current", "true");
  entries[current].scrollIntoView({ block: "nearest" });
  changes = JSON.parse(panes()?.dataset.changes ?? "[]");
  addOutlines();
  fit();
}

/** @param {string} mode */
function setMode(mode) {
  wantedMode = mode;
  draw();
}

const drawSplit = () => document.body.style.setProperty("--split", `${split.value}%`);

/**
 * Dragging moves the slider's edge, and otherwise the image.
 * @param {HTMLElement} view
 * @param {PointerEvent} event
 */
function drag(view, event) {
  const pastImage = event.offsetX >= view.clientWidth || event.offsetY >= view.clientHeight;
  const onScrollBar = event.target === view && pastImage;
  if (event.buttons !== 1 || onScrollBar) return;
  if (document.body.dataset.mode === "slider") {
    const { left, width } = view.getBoundingClientRect();
    split.value = String(((event.clientX - left) / width) * 100);
    drawSplit();
  } else if (event.pointerType === "mouse") {
    view.scrollBy(-event.movementX, -event.movementY);
  }
}

/** @type {Record<string, () => void>} */
const keys = {
  j: () => show(current + 1),
  k: () => show(current - 1),
  n: () => stepChange(1),
  p: () => stepChange(-1),
  o: toggleOutlines,
  1: () => setMode("side"),
  2: () => setMode("slider"),
  3: () => setMode("diff"),
  0: fit,
  "+": () => stepZoom(1),
  "=": () => stepZoom(1),
  "-": () => stepZoom(-1),
};

if (sections.length > 0) {
  entries.forEach((entry, index) => entry.addEventListener("click", () => show(index)));
  modeButtons.forEach((button) => button.addEventListener("click", () => setMode(button.dataset.mode ?? "side")));
  all("#zoom-in")[0].addEventListener("click", () => stepZoom(1));
  all("#zoom-out")[0].addEventListener("click", () => stepZoom(-1));
  all("#zoom-fit")[0].addEventListener("click", fit);
  all("#next")[0].addEventListener("click", () => stepChange(1));
  all("#previous")[0].addEventListener("click", () => stepChange(-1));
  all("#outlines")[0].addEventListener("click", toggleOutlines);
  split.addEventListener("input", drawSplit);
  for (const view of all(".view")) {
    view.addEventListener("scroll", () => follow(view));
    view.addEventListener("pointerdown", (event) => drag(view, event));
    view.addEventListener("pointermove", (event) => drag(view, event));
  }
  document.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  });
  window.addEventListener("resize", draw);
  drawSplit();
  show(0);
}

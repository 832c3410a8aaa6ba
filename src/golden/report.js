// The viewer of the diff report: shows one failure at a time, side by side or under a slider.

const MAX_ZOOM = 64;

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
  centre = { x: (view.scrollLeft + view.clientWidth / 2) / zoom, y: (view.scrollTop + view.clientHeight / 2) / zoom };
  for (const other of visibleViews()) {
    if (other !== view) other.scrollTo(view.scrollLeft, view.scrollTop);
    placed.set(other, position(other));
  }
}

/** Fits the image, and aims the next zoom at what differs. */
function fit() {
  const { x, y } = panes()?.dataset ?? {};
  zoom = null;
  centre = { x: Number(x) + 0.5, y: Number(y) + 0.5 };
  draw();
}

/** @param {1 | -1} direction To the next power of two, so that magnified pixels are all one size. */
function stepZoom(direction) {
  const power = Math.log2(zoom ?? fittingZoom());
  const next = 2 ** (direction > 0 ? Math.floor(power) + 1 : Math.ceil(power) - 1);
  zoom = Math.min(Math.max(next, Math.min(fittingZoom(), 1)), MAX_ZOOM);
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

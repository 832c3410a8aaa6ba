// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) {
    throw new TypeError(`the page has no ${kind.name} #${id}`);
  }
  return element;
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Sets CSS variables on an element.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, string | number>} variables
 */
export function styled(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

const ruler = document.createElement("canvas").getContext("2d");
/** The width of a usual bold letter, in ems. */
const LETTER = 0.6;

/**
 * How many usual letters are as wide as a word, in whichever font the device has.
 * @param {string} word
 */
function breadth(word) {
  if (ruler === null) {
    return word.length;
  }
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(word).width / 100 / LETTER;
}

/**
 * A user's text, with the measures by which the style sheet sizes it.
 * @param {string} text
 */
export function words(text) {
  const longest = text.split(/\s+/).reduce((most, word) => Math.max(most, breadth(word)), 0);
  const span = make("span", "words", text);
  span.dir = "auto";
  // Characters per line, for a block about as tall as it is wide.
  return styled(span, { across: Math.max(4, Math.min(longest, 16), Math.sqrt(text.length * 4)) });
}

// The games of an evening: their names, patterns, prizes and lists.

import { make, part } from "./dom.js";
import { newId } from "./engine.js";
import { plainButton } from "./form.js";
import { games as sampleGames } from "./samples.js";
import { work } from "./work.js";

/**
 * @typedef {import("./work.js").Game} Game
 * @typedef {import("./form.js").Form} Form
 */

const games = () => (work.games ??= sampleGames().map((game) => ({ ...game, id: newId() })));

/**
 * @param {Form} form
 * @param {Game} game
 * @param {number} place From 0.
 */
function editor(form, game, place) {
  const title = `game ${place + 1}`;
  /** @type {<Key extends string>(owner: Record<Key, string>, key: Key, label: string, placeholder: string) => HTMLElement} */
  const text = (owner, key, label, placeholder) => {
    const input = Object.assign(make("input", ""), { value: owner[key], ariaLabel: `${label} of ${title}`, placeholder, dir: "auto" });
    // The form would otherwise empty it when it is restored.
    input.defaultValue = owner[key];
    input.addEventListener("input", () => {
      input.defaultValue = owner[key] = input.value;
      form.changed(`game-${place + 1}`);
    });
    return input;
  };
  const rebuilt = (/** @type {() => unknown} */ change) => () => {
    change();
    showGames(form);
    (part("games").children[place]?.querySelector("input") ?? part("add-game")).focus();
    form.changed("games");
  };
  const stages = game.stages.map((stage, index) => {
    const pattern = text(stage, "pattern", `Pattern ${index + 1}`, "Pattern");
    pattern.setAttribute("list", "patterns");
    const last = index === 0
      ? plainButton("+", `Add a prize to ${title}`, rebuilt(() => game.stages.push({ pattern: "full house", prize: "" })))
      : plainButton("✕", `Remove prize ${index + 1} of ${title}`, rebuilt(() => game.stages.splice(index, 1)));
    return make("div", "row", pattern, text(stage, "prize", `Prize ${index + 1}`, "Prize"), last);
  });
  const remove = plainButton("✕", `Remove ${title}`, rebuilt(() => {
    games().splice(place, 1);
    delete form.filled.files[`list-${game.id}`];
  }));
  const list = make("div", "", make("span", "", `Its own list, for ${title}`));
  Object.assign(list.dataset, { files: `list-${game.id}`, page: "", when: "kind=words,playlist" });
  list.classList.add("field");
  const head = make("div", "row", make("b", "", String(place + 1)), text(game, "name", "Name", "Name"), remove);
  const fields = make("div", "field game", head, ...stages, make("div", "row", text(game, "sponsor", "Sponsor", "Sponsor")));
  Object.assign(fields, { role: "group", ariaLabel: `Game ${place + 1}` }).dataset.name = `game-${place + 1}`;
  return make("li", "", fields, list);
}

/** @param {Form} form */
function showGames(form) {
  part("games").replaceChildren(...games().map((game, place) => editor(form, game, place)));
  form.showFiles();
}

/** @param {Form} form */
export function editGames(form) {
  showGames(form);
  part("add-game").addEventListener("click", () => {
    games().push({ id: newId(), name: "", sponsor: "", stages: [{ pattern: "line", prize: "" }] });
    showGames(form);
    part("games").lastElementChild?.querySelector("input")?.focus();
    form.changed("games");
  });
}

/**
 * The games as a job file lists them.
 * @param {Record<string, string[]>} paths Those of each field's files.
 */
export function listedGames(paths) {
  return games().map(({ id, name, sponsor, stages }) => ({
    name: name || undefined,
    sponsor: sponsor || undefined,
    patterns: stages.map((stage) => stage.pattern),
    prizes: stages.map((stage) => stage.prize),
    words: paths[`list-${id}`]?.[0],
  }));
}

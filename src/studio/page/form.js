// A form whose fields are the engine's options, by their names or else by `data-as`.
//
// `data-when="a=x,y"` shows something while the field a is x or y, and `data-unless="a"` while a has no file.
// What is hidden is not sent, nor is what has `data-page`. Text with `data-file` is sent as a file of that name.

import { find, make } from "./dom.js";
import { Refusal, newId } from "./engine.js";
import { save, work } from "./work.js";

/**
 * @typedef {import("./engine.js").Held} Held
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control
 */

/**
 * A button that looks like a link.
 * @param {string} text
 * @param {string} label What it does, in full.
 * @param {() => unknown} action
 */
export function plainButton(text, label, action) {
  const button = Object.assign(make("button", "plain", text), { type: "button", ariaLabel: label });
  button.addEventListener("click", action);
  return button;
}

export class Form {
  /** @type {Map<string, Held & { text: string }>} */
  #typed = new Map();

  /**
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.element = find(id, HTMLFormElement);
    this.onChange = onChange;
    this.isNew = !(id in work.forms);
    this.filled = work.forms[id] ??= { values: {}, files: {}, edited: "" };
    this.element.addEventListener("submit", (event) => event.preventDefault());
    this.element.addEventListener("input", ({ target }) => {
      const control = this.#controls().find((control) => control === target);
      if (control) {
        const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
        this.filled.values[control.name] = isSwitch ? control.checked : control.value;
        this.changed(control.name);
      }
    });
  }

  /** @returns {Control[]} */
  #controls() {
    return [...this.element.querySelectorAll(":is(input, select, textarea)[name]")].map((it) => /** @type {Control} */ (it));
  }

  /** @param {string} selector */
  #all(selector) {
    return [...this.element.querySelectorAll(selector)].filter((it) => it instanceof HTMLElement);
  }

  /** @param {Element} element */
  #isInUse(element) {
    return (element.closest("[hidden]") ?? this.element) === this.element;
  }

  /** Puts what has been kept into the fields. */
  restore() {
    this.element.reset();
    for (const control of this.#controls()) {
      const value = this.filled.values[control.name];
      if (value === undefined) {
        continue;
      }
      if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
        control.checked = value === true || value === control.value;
      } else {
        control.value = String(value);
      }
    }
    this.showFiles();
  }

  /** @param {string} field That which a fault is likeliest to come from. */
  changed(field) {
    this.filled.edited = field;
    this.#showWhatApplies();
    this.onChange();
    save();
  }

  /** @param {string} name */
  value(name) {
    const isChosen = (/** @type {Control} */ it) => !(it instanceof HTMLInputElement) || it.type !== "radio" || it.checked;
    return this.#controls().find((control) => control.name === name && isChosen(control))?.value ?? "";
  }

  /** @param {Record<string, string | boolean>} values */
  set(values) {
    Object.assign(this.filled.values, values);
    this.restore();
  }

  #showWhatApplies() {
    for (const element of this.#all("[data-when]")) {
      const [name, values] = (element.dataset.when ?? "").split("=");
      element.hidden = !values.split(",").includes(this.value(name));
    }
    for (const element of this.#all("[data-unless]")) {
      element.hidden = this.files(element.dataset.unless ?? "").length > 0;
    }
  }

  /** @param {string} field */
  files(field) {
    return this.filled.files[field] ?? [];
  }

  /**
   * Adds to a field that takes many, in place of any with the same names, and otherwise replaces its one.
   * @param {string} field
   * @param {Held[]} files
   */
  addFiles(field, files) {
    const takesMany = this.#all("[data-many]").some((zone) => zone.dataset.files === field);
    const others = this.files(field).filter((old) => files.every((file) => file.name !== old.name));
    this.#setFiles(field, takesMany ? [...others, ...files] : files.slice(0, 1));
  }

  /**
   * @param {string} field
   * @param {Held[]} files
   */
  #setFiles(field, files) {
    this.filled.files[field] = files;
    this.showFiles();
    this.changed(field);
  }

  /** Gives each place for files its button and its list. */
  showFiles() {
    for (const zone of this.#all("[data-files]")) {
      const { files: field = "", accept = "" } = zone.dataset;
      const label = zone.firstElementChild?.textContent ?? "";
      if (!zone.querySelector("ul")) {
        const input = Object.assign(make("input", ""), { type: "file", hidden: true, accept, multiple: "many" in zone.dataset });
        const choose = Object.assign(make("button", "", "Choose"), { type: "button", ariaLabel: `Choose: ${label}` });
        choose.addEventListener("click", () => input.click());
        zone.append(choose, input, make("ul", ""));
      }
      const files = this.files(field);
      const leave = (/** @type {Held[]} */ rest) => {
        zone.querySelector("button")?.focus();
        this.#setFiles(field, rest);
      };
      const item = (/** @type {Held} */ file) => {
        const remove = plainButton("✕", `Remove ${file.name}`, () => leave(files.filter((other) => other !== file)));
        return make("li", "", make("bdi", "", file.name), remove);
      };
      const text = `Remove all ${files.length}`;
      const all = files.length > 2 ? [make("li", "all", plainButton(text, `${text}: ${label}`, () => leave([])))] : [];
      zone.querySelector("ul")?.replaceChildren(...all, ...files.map(item));
    }
    this.#showWhatApplies();
  }

  /**
   * The field in use that has a name, or sets an option. Of several, the last that is filled.
   * @param {string} name
   */
  field(name) {
    const isNamed = (/** @type {HTMLElement} */ it) =>
      [it.getAttribute("name"), it.dataset.as, it.dataset.files, it.dataset.name].includes(name);
    const found = this.#all("[name], [data-files], [data-name]").filter((it) => isNamed(it) && this.#isInUse(it));
    const isFilled = (/** @type {HTMLElement} */ it) => ("value" in it ? it.value !== "" : this.files(it.dataset.files ?? "").length > 0);
    return (found.filter(isFilled).at(-1) ?? found[0])?.closest(".field") ?? null;
  }

  /** The options and files of the fields in use, and the paths that each field's files have been given. */
  collect() {
    /** @type {Record<string, unknown>} */
    const options = {};
    /** @type {Map<string, Held>} */
    const files = new Map();
    const add = (/** @type {Held} */ file, /** @type {string} */ path, /** @type {string} */ field) => {
      const name = files.has(path) ? `${field}/${path}` : path;
      files.set(name, { ...file, name });
      return name;
    };
    for (const control of this.#controls().filter((it) => this.#isInUse(it) && !("page" in it.dataset))) {
      const { as: key = control.name, file, needed, optional } = control.dataset;
      const value = control.value.trim();
      if (control instanceof HTMLInputElement && control.type === "checkbox") {
        options[key] = control.checked || undefined;
      } else if (control instanceof HTMLInputElement && control.type === "radio" && !control.checked) {
        continue;
      } else if (file !== undefined && (value !== "" || optional === undefined)) {
        options[key] = add(this.#asFile(file, control.value), file, key);
      } else if (value !== "") {
        options[key] = value;
      } else if (needed !== undefined || control.validity.badInput) {
        throw Refusal.of("this needs a number", control.name);
      }
    }
    /** @type {Record<string, string[]>} */
    const paths = {};
    for (const zone of this.#all("[data-files]").filter((it) => this.#isInUse(it))) {
      const { files: field = "", as: key = field, folder, many, page } = zone.dataset;
      const place = (/** @type {Held} */ file) => (folder ? `${folder}/${file.name.replaceAll("/", " ")}` : file.name);
      paths[field] = this.files(field).map((file) => add(file, place(file), field));
      if (paths[field].length > 0 && page === undefined) {
        options[key] = folder ?? (many === undefined ? paths[field][0] : paths[field]);
      }
    }
    if (options.pdfx) {
      // Sweden writes a date as YYYY-MM-DD.
      options["pdfx-date"] = new Date().toLocaleDateString("sv");
    }
    return { options, files: [...files.values()], paths };
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  #asFile(name, text) {
    const known = this.#typed.get(name);
    // The mark keeps an encoding that was named for another file from applying to this one.
    const file = known?.text === text ? known : { id: newId(), name, text, blob: new Blob(["\ufeff", text]) };
    this.#typed.set(name, file);
    return file;
  }
}

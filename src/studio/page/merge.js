// The tab for any design: a template, its rows, and which field takes which column.

import { make, part } from "./dom.js";
import { endsIn, isFont } from "./dropping.js";
import { newId } from "./engine.js";
import { Form } from "./form.js";
import { showFailure } from "./remarks.js";
import { askPatiently, changing, refresh } from "./stage.js";
import { work } from "./work.js";

/** @typedef {import("./engine.js").Held} Held */

/** The fields and columns that the table was built for. */
let listed = "";

/**
 * @param {Form} form
 * @param {string} name
 */
async function start(form, name) {
  const { options = {}, files } = await askPatiently("Opening", { action: "starter", name });
  const { template, data, back, ...values } = options;
  const held = files.map((blob) => ({ id: newId(), name: blob.name, blob }));
  const named = (/** @type {unknown} */ wanted) => held.filter((file) => file.name === wanted);
  form.filled.values = { ...values, table: (await named(data)[0]?.blob.text()) ?? "" };
  const extras = held.filter((file) => ![template, data, back].includes(file.name));
  form.filled.files = { template: named(template), back: named(back), extras };
  work.swaps = {};
  form.restore();
  form.changed("");
}

/**
 * Whether a person has put anything into the form since it was started.
 * @param {Form} form
 */
const holdsWork = (form) => form.filled.edited !== "";

/**
 * @param {Form} form
 * @param {import("./engine.js").Reply} reply
 */
function showBindings(form, { bindings = [], columns = [] }) {
  const body = part("binding-rows");
  const now = JSON.stringify([columns, bindings.map(({ token, column }) => token ?? [column])]);
  if (listed !== now) {
    listed = now;
    body.replaceChildren(...bindings.map(({ token, column }) => {
      const select = make("select", "", new Option("By its name", ""), ...columns.map((name) => new Option(name)));
      select.ariaLabel = `The column for ${token}`;
      select.addEventListener("input", () => {
        work.swaps[token ?? ""] = select.value;
        form.changed("swap");
      });
      const field = Object.assign(make("th", "", token ?? column ?? ""), { scope: "row" });
      return make("tr", "", field, make("td", "", token === null ? (column ?? "") : select), make("td", ""));
    }));
  }
  for (const [index, { column, cell }] of bindings.entries()) {
    const row = body.children[index];
    row.querySelectorAll("select").forEach((select) => (select.value = column ?? ""));
    row.lastElementChild?.replaceChildren(make("bdi", "", cell ?? "Nothing fills it"));
  }
  // A choice for a field that the design no longer has would only draw a warning.
  const gone = Object.keys(work.swaps).filter((token) => bindings.every((binding) => binding.token !== token));
  gone.forEach((token) => delete work.swaps[token]);
  if (gone.length > 0) {
    form.changed(form.filled.edited);
  }
}

/**
 * @param {import("./engine.js").Choice[]} starters
 * @returns {import("./stage.js").Tab}
 */
export function mergeTab(starters) {
  const form = new Form("merge", refresh);
  form.restore();
  const begin = (/** @type {string} */ name) => changing(() => start(form, name)).catch((failure) => showFailure(form, failure));
  for (const [name, title] of starters) {
    const button = Object.assign(make("button", "", title), { type: "button" });
    button.addEventListener("click", () => {
      if (!holdsWork(form) || confirm("This replaces the design and the rows that are here. Go on?")) {
        begin(name);
      }
    });
    part("starters").append(button);
  }
  return {
    form,
    product: "merge",
    opened: () => holdsWork(form) || form.files("template").length > 0 || begin(starters[0][0]),
    job() {
      const { options, files } = form.collect();
      options.swap = Object.entries(work.swaps).flatMap(([token, column]) => (column ? [`${token}=${column}`] : []));
      return options.template ? { options, files } : "Start from a design, or drop an SVG here.";
    },
    shown: (reply) => showBindings(form, reply),
    take(files) {
      const designs = files.filter((file) => endsIn("svgz?")(file) && !file.name.includes("/"));
      const back = designs.find((file) => /back/i.test(file.name));
      const template = designs.find((file) => /template|front/i.test(file.name)) ?? designs.find((file) => file !== back);
      const data = files.find(endsIn("csv|tsv|xlsx?|ods|jsonl?")) ?? files.find((file) => endsIn("txt")(file) && file.name !== "command.txt");
      const extras = files.filter((file) => ![back, template, data].includes(file) && !isFont(file));
      /** @type {[string, (Held | undefined)[]][]} */
      const places = [["extras", extras], ["font", files.filter(isFont)], ["back", [back]], ["template", [template]], ["data", [data]]];
      // Nothing of a starter belongs to someone's own design.
      if (template && !holdsWork(form)) {
        Object.assign(form.filled, { values: {}, files: {} });
        form.restore();
      }
      for (const [field, given] of places.filter(([, given]) => given[0])) {
        form.addFiles(field, given.flatMap((file) => file ?? []));
      }
    },
  };
}

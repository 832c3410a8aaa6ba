// The tab for jobs that have been printed: their records, reprints and claims.

import { find, make, part } from "./dom.js";
import { offer } from "./download.js";
import { endsIn } from "./dropping.js";
import { newId } from "./engine.js";
import { Form, plainButton } from "./form.js";
import { showError, showFailure, showRemarks } from "./remarks.js";
import { askPatiently, picture, refresh } from "./stage.js";
import { forget, keptRecords } from "./work.js";

export const isRecord = endsIn("toml");

/** @param {Form} form */
async function showKept(form) {
  const items = (await keptRecords()).map((record) => {
    const blob = new Blob([record.text]);
    const name = `${record.title}, ${record.about}`;
    const open = () => {
      form.filled.files.extras = record.files;
      form.addFiles("record", [{ id: newId(), name: record.name, blob }]);
    };
    const remove = async () => {
      if (confirm("Without its record, these cards cannot be printed again or checked. Remove it?")) {
        await forget(record);
        await showKept(form);
      }
    };
    const buttons = [
      plainButton("Open", `Open ${name}`, open),
      plainButton("Save the record", `Save the record of ${name}`, () => offer(blob, record.name)),
      plainButton("Remove", `Remove ${name}`, remove),
    ];
    return make("li", "", make("strong", "", make("bdi", "", record.title)), make("small", "", record.about), make("div", "row", ...buttons));
  });
  part("kept").replaceChildren(...items);
  part("history").hidden = items.length === 0;
}

/** @param {import("./stage.js").Tab} tab */
async function check({ form, job }) {
  const verdict = part("verdict");
  verdict.replaceChildren();
  try {
    const request = job();
    if (typeof request === "string") {
      part("status").textContent = request;
      return;
    }
    await refresh();
    const reply = await askPatiently("Checking", { ...request, action: "claim", pixels: 700 });
    const card = await picture(reply.files[0], "The card, with its calls marked");
    verdict.className = reply.win ? "win" : "";
    verdict.replaceChildren(make("strong", "", reply.headline ?? ""), make("p", "", reply.details?.join(" ") ?? ""), card);
    showRemarks(form, reply.remarks ?? []);
    verdict.scrollIntoView({ block: "nearest" });
  } catch (failure) {
    showFailure(form, failure);
    showError();
  }
}

/** @returns {import("./stage.js").Tab} */
export function recordTab() {
  const form = new Form("record", () => {
    part("verdict").replaceChildren();
    if (["record", "extras"].includes(form.filled.edited)) {
      refresh();
    }
  });
  form.restore();
  /** @type {import("./stage.js").Tab} */
  const tab = {
    form,
    product: "cards",
    opened: () => showKept(form),
    job() {
      const { options, files, paths } = form.collect();
      return paths.record.length > 0 ? { options, files, name: paths.record[0] } : "Drop a job’s record here, or open one that was made in this browser.";
    },
    shown({ patterns = [] }) {
      const select = find("claim-pattern", HTMLSelectElement);
      const chosen = form.filled.values.pattern;
      select.replaceChildren(select.options[0], ...patterns.map(([name, title]) => new Option(title, name, false, name === chosen)));
    },
    take(files) {
      const [record] = files.filter(isRecord);
      if (record) {
        form.filled.files.extras = [];
        form.addFiles("record", [record]);
      }
      form.addFiles("extras", files.filter((file) => !isRecord(file)));
    },
  };
  form.element.addEventListener("submit", () => check(tab));
  return tab;
}

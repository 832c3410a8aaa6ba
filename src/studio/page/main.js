// Starts the studio: what was kept, what the engine offers, and the three tabs.

import { bingoTab } from "./bingo.js";
import { make, part } from "./dom.js";
import { download } from "./download.js";
import { listenForFiles } from "./dropping.js";
import { Refusal, ask } from "./engine.js";
import { mergeTab } from "./merge.js";
import { isRecord, recordTab } from "./records.js";
import { showFailure } from "./remarks.js";
import { changing, stage } from "./stage.js";
import { drawThemes, listThemes } from "./themes.js";
import { settle } from "./transport.js";
import { load, save, work } from "./work.js";

function warnOfLoss() {
  if (document.getElementById("forgetful") === null) {
    const text = "This browser is keeping nothing, or is full. Save each record, and do not reload the page.";
    part("panel").prepend(Object.assign(make("p", "", text), { id: "forgetful", role: "alert" }));
  }
}

async function start() {
  const [{ choices = {}, paper = "", mostBytes = 0 }] = await Promise.all([ask({ action: "setup" }), load(warnOfLoss)]);
  for (const select of document.querySelectorAll("select")) {
    select.append(...(choices[select.dataset.choices ?? ""] ?? []).map(([value, title]) => new Option(title, value)));
  }
  listThemes(choices.theme);
  /** @type {Record<string, import("./stage.js").Tab>} */
  const tabs = { bingo: bingoTab(paper), merge: mergeTab(choices.starter), record: recordTab() };

  const open = (/** @type {string} */ name) => {
    work.tab = name;
    for (const input of part("tabs").querySelectorAll("input")) {
      input.checked = input.value === name;
      tabs[input.value].form.element.hidden = !input.checked;
    }
    save();
    tabs[name].opened?.();
    return stage(tabs[name]);
  };
  part("tabs").addEventListener("input", ({ target }) => target instanceof HTMLInputElement && open(target.value));
  part("pdf").addEventListener("click", () => download(tabs[work.tab], "pdf"));
  part("pngs").addEventListener("click", () => download(tabs[work.tab], "pngs"));
  part("take").addEventListener("click", () => download(tabs[work.tab], "job"));
  listenForFiles(mostBytes, (gathering, field) => changing(async () => {
    try {
      const files = await gathering;
      if (files.length === 0) {
        throw Refusal.of("there are no files in that", field);
      }
      if (files.some(isRecord)) {
        tabs.record.take(files);
        open("record");
      } else if (field) {
        tabs[work.tab].form.addFiles(field, files);
      } else {
        tabs[work.tab].take(files);
      }
    } catch (failure) {
      tabs[work.tab].form.filled.edited = field ?? "none";
      showFailure(tabs[work.tab].form, failure);
    }
  }));

  part("panel").inert = false;
  await open(work.tab);
  performance.mark("first-preview");
  await drawThemes();
  settle();
  performance.mark("settled");
}

start().catch((failure) => {
  part("pages").replaceChildren(make("p", "remark error", `The studio could not start: ${failure.message}.`));
});

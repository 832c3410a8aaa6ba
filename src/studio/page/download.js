// The buttons that give files: the PDF with its record kept, PNGs, and the job for the command line.

import { make, part } from "./dom.js";
import { plainButton } from "./form.js";
import { showError, showFailure, showRemarks } from "./remarks.js";
import { askPatiently } from "./stage.js";
import { keep } from "./work.js";

/** @typedef {import("./stage.js").Tab} Tab */

let isBusy = false;

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function offer(blob, name) {
  const link = Object.assign(make("a", ""), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {Tab} tab
 * @param {"pdf" | "pngs" | "job"} what
 */
export async function download(tab, what) {
  if (isBusy) {
    return;
  }
  isBusy = true;
  part("status").textContent = "";
  try {
    const job = tab.job();
    if (typeof job === "string") {
      part("status").textContent = job;
      return;
    }
    const name = { pdf: "Making the PDF", pngs: "Making the PNGs", job: "Packing the job" }[what];
    const reply = await askPatiently(name, { ...job, action: `${tab.product}-${what}` });
    const [file, record] = reply.files;
    const said = [make("span", "", `Downloaded ${file.name}.`)];
    // The record comes first, so that no cards exist without it.
    if (record) {
      const about = `${new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" })} · ${reply.counts}`;
      const files = (job.files ?? []).filter((held) => held.name !== job.name && !("text" in held));
      await keep({ text: await record.text(), name: record.name, title: reply.title ?? "Bingo", about, files });
      said.push(make("span", "", " Its record is kept under “Reprint & check”."));
      said.push(plainButton("Save the record", "Save the record", () => offer(record, record.name)));
      tab.opened?.();
    }
    offer(file, file.name);
    part("status").replaceChildren(...said);
    if (reply.remarks) {
      showRemarks(tab.form, reply.remarks);
    }
    if (reply.command) {
      part("command-text").textContent = reply.command;
      part("command").hidden = false;
      part("command").scrollIntoView({ block: "nearest" });
    }
  } catch (failure) {
    showFailure(tab.form, failure);
    showError();
  } finally {
    isBusy = false;
  }
}

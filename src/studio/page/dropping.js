// Files that are dropped, pasted or chosen: folders and ZIP files are opened, and each file gets an id.

import { Refusal, newId } from "./engine.js";
import { askPatiently } from "./stage.js";

/**
 * @typedef {import("./engine.js").Held} Held
 * @typedef {{ name: string, blob: Blob }} Found
 */

const MOST_FILES = 5000;

/** @param {string} endings With bars between. */
export const endsIn = (endings) => (/** @type {{ name: string }} */ file) => new RegExp(`\\.(${endings})$`, "i").test(file.name);
export const isFont = endsIn("ttf|otf|ttc|woff2?");
export const isPicture = endsIn("png|jpe?g|gif|webp|bmp|svgz?|heic|heif|avif|tiff?");

/**
 * @param {FileSystemEntry} entry
 * @param {Found[]} found
 */
async function walk(entry, found) {
  if (found.length > MOST_FILES) {
    throw Refusal.of(`that is over the limit of ${MOST_FILES.toLocaleString("en")} files`);
  }
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    found.push({ name: entry.fullPath.slice(1), blob });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await more(); entries.length > 0; entries = await more()) {
    for (const inner of entries.filter(({ name }) => !name.startsWith("."))) {
      await walk(inner, found);
    }
  }
}

/**
 * @param {(File | FileSystemEntry)[]} given
 * @param {number} mostBytes
 * @returns {Promise<Held[]>}
 */
async function gather(given, mostBytes) {
  /** @type {Found[]} */
  const found = [];
  for (const item of given) {
    await (item instanceof File ? found.push({ name: item.name, blob: item }) : walk(item, found));
  }
  if (found.reduce((bytes, { blob }) => bytes + blob.size, 0) > mostBytes) {
    throw Refusal.of(`that is over the studio's limit of ${mostBytes / 1e6} MB`);
  }
  const held = [];
  for (const { name, blob } of found) {
    // A copy stays as it is when the file on the disk changes.
    const file = { id: newId(), name, blob: new Blob([await blob.arrayBuffer()]) };
    const inside = endsIn("zip")(file) && (await askPatiently("Unpacking", { action: "unzip", name, files: [file] })).files;
    held.push(...(inside ? inside.map((blob) => ({ id: newId(), name: blob.name, blob })) : [file]));
  }
  // A folder that holds them all says nothing about any.
  const top = `${held[0]?.name.split("/")[0]}/`;
  const isShared = held.every(({ name }) => name.startsWith(top));
  return held.map((file) => ({ ...file, name: isShared ? file.name.slice(top.length) : file.name }));
}

/**
 * @param {number} mostBytes
 * @param {(files: Promise<Held[]>, field: string | undefined) => void} take `field` is where they were put, if on one.
 */
export function listenForFiles(mostBytes, take) {
  const zoneOf = (/** @type {Event} */ { target }) => {
    const zone = target instanceof Element ? target.closest("[data-files]") : null;
    return zone instanceof HTMLElement ? zone : null;
  };
  const light = (/** @type {HTMLElement | null} */ zone, /** @type {boolean} */ isDragging) => {
    document.querySelector(".over")?.classList.remove("over");
    zone?.classList.add("over");
    document.body.classList.toggle("dragging", isDragging);
  };
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) {
      event.preventDefault();
      light(zoneOf(event), true);
    }
  });
  addEventListener("dragleave", () => light(null, false));
  addEventListener("drop", (event) => {
    light(null, false);
    const given = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
    if (given.length > 0) {
      event.preventDefault();
      take(gather(given, mostBytes), zoneOf(event)?.dataset.files);
    }
  });
  addEventListener("paste", (event) => {
    const data = event.clipboardData;
    // A spreadsheet offers a picture of its cells beside their text.
    if (data && data.files.length > 0 && !data.types.includes("text/plain")) {
      event.preventDefault();
      const named = [...data.files].map((file) => new File([file], file.name.replace(/^image\./, `pasted ${Date.now()}.`)));
      take(gather(named, mostBytes), zoneOf(event)?.dataset.files);
    }
  });
  addEventListener("change", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.files?.length) {
      take(gather([...event.target.files], mostBytes), zoneOf(event)?.dataset.files);
      event.target.value = "";
    }
  });
}

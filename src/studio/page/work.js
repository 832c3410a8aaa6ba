// What a person has typed and dropped, and the records of what they have printed, kept in the browser.

/**
 * @typedef {import("./engine.js").Held} Held
 * @typedef {{ values: Record<string, string | boolean>, files: Record<string, Held[]>, edited: string }} Filled One form.
 * @typedef {{ id: string, name: string, sponsor: string, stages: { pattern: string, prize: string }[] }} Game
 * @typedef {{ text: string, name: string, title: string, about: string, files: Held[] }} Kept A record, and what it needs.
 *
 * @typedef {object} Work
 * @property {string} tab
 * @property {Record<string, Filled>} forms
 * @property {Game[] | null} games
 * @property {Record<string, string>} swaps The column that has been chosen for a field of a template.
 */

/** @type {Work} */
export const work = { tab: "bingo", forms: {}, games: null, swaps: {} };

/** @type {IDBDatabase | null} */
let database = null;
/** Hears that something could not be kept. */
let onFailure = () => {};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * JSON with no bytes in it. Those are stored once, by their ids, and are added to `blobs`.
 * @param {unknown} value
 * @param {Map<string, Blob>} blobs
 */
function withoutBytes(value, blobs) {
  return JSON.stringify(value, (_, item) => {
    if (item?.blob instanceof Blob) {
      blobs.set(item.id, item.blob);
      return { id: item.id, name: item.name, blob: null };
    }
    return item;
  });
}

/**
 * @param {IDBTransaction} transaction
 * @param {{ json: string, ids: string[] }} stored
 */
async function withBytes(transaction, { json, ids }) {
  const blobs = await Promise.all(ids.map((id) => done(transaction.objectStore("files").get(id))));
  const byId = new Map(ids.map((id, index) => [id, blobs[index]]));
  return JSON.parse(json, (_, item) => (item?.blob === null ? { ...item, blob: byId.get(item.id) ?? new Blob() } : item));
}

/**
 * Stores a value, or removes it, and then every file that nothing stored refers to.
 * @param {string} key
 * @param {unknown} value
 */
async function store(key, value) {
  try {
    if (database === null) {
      throw new Error("the browser keeps nothing");
    }
    const transaction = database.transaction(["things", "files"], "readwrite");
    transaction.onabort = onFailure;
    const things = transaction.objectStore("things");
    const files = transaction.objectStore("files");
    const blobs = new Map();
    const json = withoutBytes(value, blobs);
    if (value === null) {
      things.delete(key);
    } else {
      things.put({ key, json, ids: [...blobs.keys()], time: Date.now() });
    }
    const [all, stored] = await Promise.all([done(things.getAll()), done(files.getAllKeys())]);
    const needed = new Set(all.flatMap((thing) => thing.ids));
    for (const id of stored) {
      blobs.delete(id);
      if (!needed.has(id)) {
        files.delete(id);
      }
    }
    blobs.forEach((blob, id) => files.put(blob, id));
  } catch {
    onFailure();
  }
}

/** @param {() => void} failed */
export async function load(failed) {
  onFailure = failed;
  try {
    const opening = indexedDB.open("dauber-studio", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("things", { keyPath: "key" });
      opening.result.createObjectStore("files");
    };
    database = await done(opening);
    const transaction = database.transaction(["things", "files"]);
    const stored = await done(transaction.objectStore("things").get("work"));
    Object.assign(work, stored && (await withBytes(transaction, stored)));
  } catch {
    onFailure();
  }
}

export const save = () => store("work", work);

/**
 * The same record is kept once, however often it is printed.
 * @param {Kept} record
 */
export const keep = (record) => store(record.text, record);

/** @param {Kept} record */
export const forget = (record) => store(record.text, null);

/** @returns {Promise<Kept[]>} The newest first. */
export async function keptRecords() {
  if (database === null) {
    return [];
  }
  const transaction = database.transaction(["things", "files"]);
  const all = (await done(transaction.objectStore("things").getAll())).filter(({ key }) => key !== "work");
  return Promise.all(all.sort((a, b) => b.time - a.time).map((stored) => withBytes(transaction, stored)));
}

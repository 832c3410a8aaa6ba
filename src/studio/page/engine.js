// Asking the engine: requests and replies as bytes, with each file sent only once.

import { send } from "./transport.js";

/**
 * @typedef {{ id: string, name: string, blob: Blob }} Held A file. The same id always has the same bytes.
 * @typedef {string | { option: string }} Piece
 * @typedef {{ level: "error" | "warning" | "note", field: string | null, text: Piece[], hint: Piece[] | null }} Remark
 * @typedef {[value: string, title: string]} Choice
 * @typedef {{ token: string | null, column: string | null, cell: string | null }} Binding
 *
 * @typedef {object} Request
 * @property {string} action
 * @property {Record<string, unknown>} [options]
 * @property {Held[]} [files]
 * @property {string} [name]
 * @property {number} [index]
 * @property {number} [side]
 * @property {number} [pixels]
 *
 * @typedef {object} Reply Each action fills some of it.
 * @property {File[]} files
 * @property {Remark[]} [remarks]
 * @property {string} [paper]
 * @property {string} [counts]
 * @property {number} [steps]
 * @property {number} [sides]
 * @property {number} [index]
 * @property {string | null} [title]
 * @property {Choice[]} [patterns]
 * @property {string[]} [columns]
 * @property {Binding[]} [bindings]
 * @property {string} [command]
 * @property {boolean} [win]
 * @property {string} [headline]
 * @property {string[]} [details]
 * @property {number} [mostBytes]
 * @property {Record<string, Choice[]>} [choices]
 * @property {Record<string, string | boolean>} [options]
 *
 * @typedef {{ signal?: AbortSignal, progress?: (percent: number) => void, lane?: "main" | "spare" }} Manner
 */

/** @type {Record<string, string>} */
const TYPES = { png: "image/png", pdf: "application/pdf", zip: "application/zip" };

/** Why something cannot be done, in words for the page. */
export class Refusal extends Error {
  /** @param {Remark} remark */
  constructor(remark) {
    super(remark.text.join(""));
    this.remark = remark;
  }

  /**
   * @param {string} text
   * @param {string | null} field
   */
  static of(text, field = null) {
    return new Refusal({ level: "error", field, text: [text], hint: null });
  }
}

/** The files that the engine is thought to have. It asks again for any that it has lost. @type {Set<string>} */
const sent = new Set();

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Request} request */
function encode({ files = [], ...rest }) {
  const attached = new Set(files.filter(({ id }) => !sent.has(id) && sent.add(id)));
  const listed = files.map((file) => ({ id: file.id, name: file.name, size: attached.has(file) ? file.blob.size : null }));
  const head = new TextEncoder().encode(JSON.stringify({ ...rest, locale: navigator.language, files: listed }, wellFormed));
  const length = new DataView(new ArrayBuffer(4));
  length.setUint32(0, head.length, true);
  return new Blob([length, head, ...Array.from(attached, (file) => file.blob)]);
}

/**
 * Half of an emoji, left by an edit, is no text that the engine could read.
 * @param {string} _key
 * @param {unknown} value
 */
const wellFormed = (_key, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value);

/**
 * The head of the last message and the bytes after it. Those before it tell of progress.
 * @param {AsyncIterable<Uint8Array<ArrayBuffer>>} chunks
 * @param {Manner["progress"]} progress
 */
async function decode(chunks, progress) {
  let unread = new Uint8Array();
  let head = null;
  const body = [];
  for await (const chunk of chunks) {
    if (head !== null) {
      body.push(chunk);
      continue;
    }
    unread = unread.length === 0 ? chunk : new Uint8Array(await new Blob([unread, chunk]).arrayBuffer());
    while (head === null && unread.length >= 4) {
      const end = 4 + new DataView(unread.buffer, unread.byteOffset).getUint32(0, true);
      if (unread.length < end) {
        break;
      }
      const message = JSON.parse(new TextDecoder().decode(unread.subarray(4, end)));
      unread = unread.subarray(end);
      if ("progress" in message) {
        progress?.(message.progress);
      } else {
        head = message;
        body.push(unread);
      }
    }
  }
  if (head === null) {
    throw new Error("the engine stopped before it had answered");
  }
  return { head, body: new Blob(body) };
}

/**
 * @param {Request} request
 * @param {Manner} manner
 * @returns {Promise<Reply>}
 */
export async function ask(request, { signal, progress, lane = "main" } = {}) {
  for (;;) {
    const { head, body } = await decode(send(encode(request), signal, lane), progress);
    if (head.error) {
      throw new Refusal(head.error);
    }
    if (head.missing) {
      head.missing.forEach((/** @type {string} */ id) => sent.delete(id));
      continue;
    }
    let end = 0;
    const file = (/** @type {{ name: string, size: number }} */ { name, size }) => {
      const type = TYPES[name.slice(-3)] ?? "application/octet-stream";
      return new File([body.slice(end, (end += size))], name, { type });
    };
    return { ...head, files: head.files.map(file) };
  }
}

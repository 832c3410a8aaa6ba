// How requests reach the engine on the static site: it runs in a worker for each lane, which a cancel ends.

/** @typedef {{ worker: Worker, isWhole: boolean, waiting: Set<(failure: unknown) => void> }} Lane */

/** @type {Map<string, Lane>} */
const lanes = new Map();
/** The part of the engine that a new main worker starts with. */
let part = "first";

/** @param {string} name */
function open(name) {
  const known = lanes.get(name);
  if (known) {
    return known;
  }
  /** @type {Lane} */
  const lane = { worker: new Worker("worker.js", { name: name === "main" ? part : "whole" }), isWhole: false, waiting: new Set() };
  lane.worker.onmessage = ({ data: running }) => {
    lane.isWhole = running === "whole";
    part = lane.isWhole ? running : part;
  };
  lane.worker.onerror = () => close(lane, new Error("the engine could not be loaded. Check the connection"));
  lanes.set(name, lane);
  return lane;
}

/**
 * @param {Lane} lane
 * @param {unknown} [reason]
 */
function close(lane, reason) {
  lanes.forEach((other, name) => other === lane && lanes.delete(name));
  lane.worker.terminate();
  lane.waiting.forEach((fail) => fail(reason));
}

/**
 * Sends a request, and gives the bytes that come back.
 * @param {Blob} request
 * @param {AbortSignal | undefined} signal
 * @param {"main" | "spare"} name Work in the spare lane must not hold up the main one.
 * @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>}
 */
export async function* send(request, signal, name) {
  signal?.throwIfAborted();
  const lane = open(name);
  const { worker, waiting } = lane;
  const { port1, port2 } = new MessageChannel();
  const cancel = () => close(lane, signal?.reason);
  /** @type {(failure: unknown) => void} */
  let fail = () => {};
  const reader = new ReadableStream({
    start(stream) {
      fail = (failure) => stream.error(failure);
      port1.onmessage = ({ data }) => (data === null ? stream.close() : data.failure ? fail(new Error(data.failure)) : stream.enqueue(data));
    },
  }).getReader();
  waiting.add(fail);
  signal?.addEventListener("abort", cancel);
  worker.postMessage(request, [port2]);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      yield next.value;
    }
  } finally {
    waiting.delete(fail);
    signal?.removeEventListener("abort", cancel);
    port1.close();
  }
}

/** Hears that the page has all that it needs to start with. The rest is then fetched, for use offline. */
export function settle() {
  const [main, spare] = [open("main"), open("spare")];
  // Taking over the spare lane's whole engine saves the next keystroke or PDF from waiting for one.
  if (main.isWhole || !spare.isWhole || main.waiting.size > 0) {
    close(spare);
  } else {
    close(main);
    lanes.delete("spare");
    lanes.set("main", spare);
  }
  // Without it the site still works, while there is a connection.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

// The engine loads while the rest of the page does.
open("main");

// How requests reach the engine under `dauber studio`. The static site has its own file of this name.

/**
 * Sends a request, and gives the bytes that come back.
 * @param {Blob} request
 * @param {AbortSignal | undefined} signal
 * @param {"main" | "spare"} lane Work in the spare lane must not hold up the main one.
 * @returns {AsyncGenerator<Uint8Array<ArrayBuffer>>}
 */
export async function* send(request, signal, lane) {
  const priority = lane === "main" ? "high" : "low";
  const response = await fetch("engine", { method: "POST", body: request, signal, priority }).catch((cause) => {
    throw signal?.aborted ? cause : new Error("dauber has stopped. Start the studio again; your work is safe");
  });
  if (!response.ok || response.body === null) {
    throw new Error(await response.text());
  }
  const reader = response.body.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    yield next.value;
  }
}

/** Hears that the page has all that it needs to start with. */
export function settle() {}

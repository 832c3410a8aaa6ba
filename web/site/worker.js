// Runs the part of the engine that this worker is named for, "first" or "whole". A request that needs a font or the
// whole is made again with that.

importScripts("site.js");

/**
 * @typedef {object} Engine What web/src/lib.rs exports.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} room_for
 * @property {() => number} answer
 * @property {() => number} buffer
 */

/** Thrown through the engine, when it needs what `fetched` will bring. */
class Need {
  /** @param {Promise<unknown>} fetched */
  constructor(fetched) {
    this.fetched = fetched;
  }
}

/** @type {Map<string, Uint8Array>} */
const fontsHere = new Map();
/** @type {Map<string, Promise<unknown>>} */
const fontsComing = new Map();
let part = self.name;
/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
/** @type {Engine | null} */
let engine = null;
/** @type {MessagePort | null} */
let asker = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {string} path */
async function fetched(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) {
    throw new Error(`a part of the studio, ${path}, could not be loaded. Check the connection`);
  }
  return response.arrayBuffer();
}

/** @param {string} path */
function fetchFont(path) {
  const coming = fontsComing.get(path) ?? fetched(`fonts/${path}`).then((bytes) => fontsHere.set(path, new Uint8Array(bytes)));
  fontsComing.set(path, coming);
  coming.catch(() => fontsComing.delete(path));
  return coming;
}

/** An engine that starts again must shrink its photos again, so the whole one has the themes' fonts at hand. */
function fetchFonts() {
  const wanted = part === "whole" ? /^fonts\/(?!twemoji)/ : /^fonts\/roboto\/Roboto-(Bold|Regular)\./;
  SITE.files.filter((file) => wanted.test(file)).forEach((file) => fetchFont(file.slice("fonts/".length)));
}

function compile() {
  compiled ??= fetched(`${part}.wasm`).then((bytes) => WebAssembly.compile(bytes));
  compiled.catch(() => (compiled = null));
  return compiled;
}

/**
 * Addresses and lengths arrive as signed numbers.
 * @param {number} address
 * @param {number} length
 */
const memory = (address, length) => new Uint8Array(/** @type {Engine} */ (engine).memory.buffer, address >>> 0, length >>> 0);

/**
 * @param {number} address
 * @param {number} length
 */
function font(address, length) {
  const path = new TextDecoder().decode(memory(address, length));
  const bytes = fontsHere.get(path);
  if (bytes === undefined) {
    throw new Need(fetchFont(path));
  }
  return bytes;
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
const page = {
  tell(address, length) {
    const bytes = memory(address, length).slice();
    asker?.postMessage(bytes, [bytes.buffer]);
  },
  font_length: (address, length) => font(address, length).length,
  copy_font: (address, length, to) => memory(to, font(address, length).length).set(font(address, length)),
  need_whole() {
    part = "whole";
    compiled = null;
    fetchFonts();
    throw new Need(compile());
  },
};

/**
 * The ZIP library also imports a source of randomness, which only its encryption would call.
 * @param {WebAssembly.Module} module
 */
function instantiate(module) {
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = from === "page" ? page[name] : () => { throw new Error(`${name} is not provided`); };
  }
  return WebAssembly.instantiate(module, imports);
}

/**
 * @param {Blob} request
 * @param {MessagePort} port
 */
async function answer(request, port) {
  const bytes = new Uint8Array(await request.arrayBuffer());
  for (;;) {
    engine ??= /** @type {Engine} */ (/** @type {unknown} */ ((await instantiate(await compile())).exports));
    postMessage(part);
    asker = port;
    try {
      memory(engine.room_for(bytes.length), bytes.length).set(bytes);
      const length = engine.answer();
      return page.tell(engine.buffer(), length);
    } catch (thrown) {
      // It was stopped halfway, so nothing in its memory can be trusted.
      engine = null;
      if (!(thrown instanceof Need)) {
        throw new Error("the engine ran out of memory, or met a fault. Try fewer cards or smaller files", { cause: thrown });
      }
      await thrown.fetched;
    }
  }
}

self.onmessage = (/** @type {MessageEvent<Blob>} */ { data, ports: [port] }) => {
  queue = queue.then(() => answer(data, port)).then(
    () => port.postMessage(null),
    (failure) => port.postMessage({ failure: failure.message }),
  );
};

compile();
fetchFonts();

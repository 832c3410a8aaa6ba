// The studio in its two forms, and what a person does on its page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { dauber } from "./harness.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };
const SITE = resolve(process.env.DAUBER_SITE ?? fileURLToPath(new URL("../../target/site", import.meta.url)));

/** All but what a preview of plain cards needs. */
export const LATER = /whole\.wasm|fonts\/(?!roboto\/)/;

/** Serves what web/build made, compressed and below a folder, as a host would. `log` gets each request. */
export async function staticSite(withheld = /^$/) {
  const names = readdirSync(SITE, { recursive: true }).filter((name) => statSync(join(SITE, name)).isFile() && !withheld.test(name));
  const files = new Map(names.map((name) => [`/cards/${name}`, gzipSync(readFileSync(join(SITE, name)))]));
  const log = [];
  const server = createServer(({ method, url }, response) => {
    const path = url === "/cards/" ? "/cards/index.html" : url;
    const body = files.get(path);
    log.push({ method, path, bytes: body?.length });
    const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "content-encoding": "gzip", "cache-control": "max-age=600" };
    response.writeHead(body ? 200 : 404, body ? headers : {}).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/cards/`, log, stop: () => server.close().closeAllConnections() };
}

export async function servedStudio() {
  const child = spawn(dauber, ["studio", "--port", "0", "--quiet", "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(child.stdout)) {
    return { ...JSON.parse(line), stop: () => child.kill("SIGKILL") };
  }
  throw new Error("dauber studio ended without an address");
}

/** Waits until the preview has caught up with every change so far. */
export const drawn = (page) => page.locator("#stage[aria-busy=false]").waitFor();

/** Waits until the page has fetched and drawn all that it would unasked. */
export const settled = (page) => page.waitForFunction(() => performance.getEntriesByName("settled").length > 0);

/** Sets fields of the form that is showing, by their names, and waits for the preview. */
export async function set(page, values) {
  for (const [name, value] of Object.entries(values)) {
    const fields = page.locator(`#tabs [name="${name}"], form:not([hidden]) [name="${name}"]`);
    const type = await fields.first().evaluate((field) => {
      field.closest("details")?.setAttribute("open", "");
      return field.type;
    });
    if (type === "radio") {
      await fields.and(page.locator(`[value="${value}"]`)).check();
    } else if (type === "checkbox") {
      await fields.setChecked(value);
    } else {
      await (type === "select-one" ? fields.selectOption(value) : fields.fill(value));
    }
  }
  await drawn(page);
}

/** Presses a button, and gives the name and bytes of what is downloaded. */
export async function download(page, button = "#pdf") {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(button).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Drops files on the page. Each is a name and its bytes or text. */
export async function drop(page, files, selector = "#stage") {
  const listed = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  const dataTransfer = await page.evaluateHandle((listed) => {
    const transfer = new DataTransfer();
    listed.forEach(([name, text]) => transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name)));
    return transfer;
  }, listed);
  await page.dispatchEvent(selector, "drop", { dataTransfer });
  await drawn(page);
}

/** The pixels of the preview. */
export function preview(page) {
  return page.locator("#pages img").first().evaluate((image) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: image.naturalWidth, height: image.naturalHeight });
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
  });
}

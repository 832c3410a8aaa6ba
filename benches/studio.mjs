#!/usr/bin/env node
// Measures the static site in Chromium. It needs `web/build` and `npm --prefix tests/browser ci` first.

import { launch } from "../tests/browser/harness.mjs";
import { LATER, drawn, drop, set, settled, staticSite } from "../tests/browser/studio.mjs";

/** @typedef {import("playwright-core").Page} Page */

const TYPED = "Spring fair in the village hall";

/**
 * @param {string} what
 * @param {number[]} times In milliseconds.
 */
function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms, of ${times.length}`);
}

/**
 * The time from each key to the frame that has its preview.
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<number[]>}
 */
async function typing(page, selector) {
  await page.locator(selector).press("Control+Home");
  await page.keyboard.press("ArrowDown");
  const times = [];
  for (const key of TYPED) {
    await page.evaluate(() => {
      window.shown = new Promise((resolve) => {
        addEventListener("keydown", ({ timeStamp }) => {
          const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => resolve(performance.now() - timeStamp));
          });
          observer.observe(document.getElementById("pages"), { childList: true });
        }, { once: true });
      });
    });
    await page.keyboard.type(key);
    times.push(await page.evaluate(() => window.shown));
    await drawn(page);
  }
  return times;
}

/**
 * The time from a click until the browser is handed the PDF.
 * @param {Page} page
 * @returns {Promise<number>}
 */
function printing(page) {
  return page.evaluate(() => new Promise((resolve) => {
    const start = performance.now();
    HTMLAnchorElement.prototype.click = () => resolve(performance.now() - start);
    document.getElementById("pdf").click();
  }));
}

/**
 * So many JPEG files of 3 megapixels, by their names.
 * @param {Page} page
 * @param {number} count
 * @returns {Promise<Record<string, Buffer>>}
 */
async function photos(page, count) {
  const urls = await page.evaluate((count) => Array.from({ length: count }, (_, photo) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2000, height: 1500 });
    const context = canvas.getContext("2d");
    for (let patch = 0; patch < 1200; patch += 1) {
      context.fillStyle = `hsl(${(photo * 47 + patch * patch) % 360} 60% ${25 + (patch % 53)}%)`;
      context.fillRect((patch % 40) * 50, Math.floor(patch / 40) * 50, 50, 50);
    }
    return canvas.toDataURL("image/jpeg");
  }), count);
  return Object.fromEntries(urls.map((url, index) => [`${index}.jpg`, Buffer.from(url.split(",")[1], "base64")]));
}

const browser = await launch();
const open = async (/** @type {string} */ url) => {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-US", serviceWorkers: "block" });
  await page.goto(url);
  await page.locator("#pages img").waitFor();
  await settled(page);
  return page;
};

// With the rest withheld, whatever is served is needed for the first preview.
const least = await staticSite(LATER);
const first = await open(least.url);
const sizes = new Map(least.log.map(({ path, bytes = 0 }) => [path, bytes]));
const { startTime } = await first.evaluate(() => performance.getEntriesByName("first-preview")[0].toJSON());
console.log(`first preview: ${[...sizes.values()].reduce((sum, bytes) => sum + bytes)} bytes with gzip, ${Math.round(startTime)} ms`);
await first.close();

const site = await staticSite();
const page = await open(site.url);
await set(page, { plan: "hall", paper: "legal", stars: true });
const runs = [];
while (runs.length < 9) {
  runs.push(await printing(page));
}
report(`${await page.locator("#paper").innerText()}, first in ${Math.round(runs[0])} ms`, runs);
await set(page, { plan: "cards", paper: "letter", stars: false });
report("a key in the title", await typing(page, "[name=title]"));
await set(page, { kind: "words", title: "" });
report("a key in a list of words", await typing(page, "[name=list]"));
await set(page, { theme: "summer" });
report("a key in the title, with a theme", await typing(page, "[name=title]"));
await set(page, { theme: "", title: "" });
await drop(page, await photos(page, 30));
report("a key in the title, with 30 photos", await typing(page, "[name=title]"));
await set(page, { tab: "merge" });
report("a key in a merge's table", await typing(page, "[name=table]"));

await browser.close();
[least, site].forEach(({ stop }) => stop());

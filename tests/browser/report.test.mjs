// The page that `dauber diff --report` writes, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { dauber, launch, scratch } from "./harness.mjs";

const RED = [200, 0, 0];
const BLUE = [0, 0, 200];
const ODD_NAME = `z<img src=x onerror="document.title='ran'">&amp;<script>.png`;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A PNG of one colour, with a black pixel at each of `dots`. */
async function png(page, [width, height], color, ...dots) {
  const url = await page.evaluate(
    ({ width, height, color, dots }) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = canvas.getContext("2d");
      context.fillStyle = `rgb(${color})`;
      context.fillRect(0, 0, width, height);
      context.fillStyle = "black";
      dots.forEach((dot) => context.fillRect(...dot, 1, 1));
      return canvas.toDataURL();
    },
    { width, height, color, dots },
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** Opens the report on `pairs`, given by name as [expected, actual], after deleting the images. */
async function report(t, pairs, status = 1) {
  const folder = scratch(t);
  const page = await browser.newPage({ viewport: { width: 1300, height: 700 } });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("request", (request) => /^data:|report\.html$/.test(request.url()) || trouble.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(trouble, []);
  });
  const sides = ["old", "new"].map((side) => join(folder, side));
  for (const [index, side] of sides.entries()) {
    mkdirSync(side);
    for (const [name, images] of Object.entries(pairs)) {
      if (images[index]) writeFileSync(join(side, name), await png(page, ...images[index]));
    }
  }
  const ran = spawnSync(dauber, ["diff", "old", "new", "--report", "report.html"], { cwd: folder });
  assert.equal(ran.status, status, String(ran.stderr));
  sides.forEach((side) => rmSync(side, { recursive: true }));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  return page;
}

const pane = (page, role, part) => page.locator(`section:visible .${role} ${part}`);
const click = (page, name) => page.getByRole("button", { name }).click();

/** The colour on screen at a share of the way across an element, half way down. */
async function colorAt(page, element, share) {
  await page.waitForFunction(() => [...document.querySelectorAll("section:not([hidden]) img")].every(
    (image) => image.complete || image.offsetWidth === 0,
  ));
  const box = await element.boundingBox();
  const clip = { x: box.x + box.width * share, y: box.y + box.height / 2, width: 1, height: 1 };
  const shot = await page.screenshot({ clip });
  return page.evaluate(async (bytes) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, [...shot]);
}

const recolored = { "a.png": [[[600, 400], RED], [[600, 400], BLUE]] };

test("expected, actual and diff stand side by side, from the page alone", async (t) => {
  const page = await report(t, recolored);
  assert.deepEqual(await colorAt(page, pane(page, "expected", "img"), 0.5), RED);
  assert.deepEqual(await colorAt(page, pane(page, "actual", "img"), 0.5), BLUE);
  assert.deepEqual(await colorAt(page, pane(page, "diff", "img"), 0.5), [230, 0, 40]);
});

test("the slider shows expected on its left and actual on its right", async (t) => {
  const page = await report(t, recolored);
  await click(page, "Slider");
  const image = pane(page, "expected", "img");
  const colors = async () => [await colorAt(page, image, 0.3), await colorAt(page, image, 0.7)];
  assert.deepEqual(await colors(), [RED, BLUE]);
  await page.getByLabel("Slider position").fill("90");
  assert.deepEqual(await colors(), [RED, RED]);
  const box = await image.boundingBox();
  await page.mouse.click(box.x + box.width * 0.1, box.y + 20);
  assert.deepEqual(await colors(), [BLUE, BLUE]);
});

test("zooming closes in on the one pixel that differs, and the panes scroll together", async (t) => {
  const page = await report(t, { "a.png": [[[900, 1400], RED], [[900, 1400], RED, [700, 1111]]] });
  const fitted = await page.locator("#zoom").textContent();
  for (let step = 0; step < 6; step++) await click(page, "Zoom in");
  assert.equal(await page.locator("#zoom").textContent(), "1600%");
  assert.deepEqual(await colorAt(page, pane(page, "actual", ".view"), 0.5), [0, 0, 0]);
  assert.deepEqual(await colorAt(page, pane(page, "expected", ".view"), 0.5), RED);
  await pane(page, "expected", ".view").evaluate((view) => view.scrollTo(123, 456));
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".view")].every((view) => view.scrollLeft === 123 && view.scrollTop === 456),
  );
  await click(page, "Fit");
  assert.equal(await page.locator("#zoom").textContent(), fitted);
});

test("each changed region is outlined, and stepping or zooming lands on one", async (t) => {
  const dots = [[200, 300], [700, 1100], [703, 1104], [400, 700]];
  const page = await report(t, { "a.png": [[[900, 1400], RED], [[900, 1400], RED, ...dots]] });
  const middle = () => colorAt(page, pane(page, "actual", ".view"), 0.5);
  assert.equal(await pane(page, "actual", ".outline").count(), 3);
  for (let step = 0; step < 6; step++) await click(page, "Zoom in");
  assert.deepEqual(await middle(), [0, 0, 0]);
  await click(page, "Fit");
  for (const [key, place, width] of [["n", 1, 8], ["n", 2, 8], ["n", 3, 32], ["n", 1, 8], ["p", 3, 32]]) {
    await page.keyboard.press(key);
    assert.equal(await page.locator("#change").textContent(), `Change ${place} of 3`);
    const [outline, view] = [await pane(page, "actual", ".current").boundingBox(), await pane(page, "actual", ".view").boundingBox()];
    assert.equal(outline.width, width);
    assert.ok(Math.abs(outline.x + outline.width / 2 - view.x - view.width / 2) < 10);
    assert.ok(Math.abs(outline.y + outline.height / 2 - view.y - view.height / 2) < 10);
  }
  assert.deepEqual(await middle(), RED);
  await click(page, "Zoom in");
  assert.deepEqual(await middle(), [0, 0, 0]);
  await click(page, "Outlines");
  assert.equal(await page.locator(".outline:visible").count(), 0);
});

test("each failure can be chosen, and file names stay text", async (t) => {
  const small = [[8, 8], RED];
  const page = await report(t, { ...recolored, "gone.png": [small], "ok.png": [small, small], [ODD_NAME]: [null, small] });
  assert.deepEqual(await page.locator("#failures bdi").allTextContents(), ["a.png", "gone.png", ODD_NAME]);
  await click(page, "Slider");
  await click(page, "gone.png");
  assert.deepEqual(await page.locator("figcaption:visible").allTextContents(), ["Expected"]);
  assert.ok(await page.getByRole("button", { name: "Slider" }).isDisabled());
  await page.keyboard.press("j");
  assert.equal(await page.locator("h2:visible").textContent(), ODD_NAME);
  assert.equal(await page.title(), "3 of 4 images failed · dauber diff");
  assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [5, 1]);
});

test("a run with no failure says so", async (t) => {
  const page = await report(t, { "a.png": [[[8, 8], RED], [[8, 8], RED]] }, 0);
  assert.ok(await page.getByText("Every image matches").isVisible());
  assert.ok(await page.locator("#tools").isHidden());
});

// The studio under `dauber studio` and as a static site: each must do the same, and give the command line's bytes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, describe, test } from "node:test";
import axe from "axe-core";
import { dauber, launch, scratch } from "./harness.mjs";
import { LATER, download, drawn, drop, preview, servedStudio, set, settled, staticSite } from "./studio.mjs";

const DESKTOP = { width: 1280, height: 800 };
const PHONE = { width: 360, height: 740 };
const DEAL = { seed: "7", series: "3" };
const MARKUP = "<img id=made src=x onerror=alert(1)>";
const project = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const words = (count, word = "word") => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`).join("\n");
const text = (page, selector) => page.locator(selector).innerText();

const browser = await launch();
const forms = { "dauber studio": await servedStudio(), "the static site": await staticSite() };
after(async () => {
  await browser.close();
  Object.values(forms).forEach((form) => form.stop());
});

/** Opens the studio as a new visitor. A script error, an alert or a request to anywhere else fails the test. */
async function visit(t, url, { viewport = DESKTOP, serviceWorkers = "block" } = {}) {
  const context = await browser.newContext({ viewport, locale: "en-US", serviceWorkers });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(90_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => (dialog.type() === "confirm" || faults.push(dialog.message())) && dialog.accept());
  context.on("request", (request) => request.url().replace(/^blob:.*/, url).startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await drawn(page);
  return page;
}

/** Runs a line of the shell, with no fonts but dauber's own, as in the studio. */
function shell(cwd, line) {
  const env = { ...process.env, PATH: `${dirname(dauber)}:${process.env.PATH}`, LC_ALL: "en_US.UTF-8", DAUBER_FONT_PATH: "" };
  return execFileSync("sh", ["-c", line], { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function assertSame(bytes, folder, name) {
  assert.ok(bytes.equals(readFileSync(join(folder, name))), `the studio's file differs from ${name}`);
}

function unpack(folder, { name, bytes }) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), bytes);
  if (name.endsWith(".zip")) {
    shell(folder, `python3 -m zipfile --extract ${name} . && rm ${name}`);
  }
}

/** Downloads the PDF, and checks that the job gives the same on the command line. */
async function takeToCommandLine(t, page) {
  const pdf = await download(page);
  const folder = scratch(t);
  unpack(folder, await download(page, "#take"));
  shell(folder, await text(page, "#command-text"));
  assertSame(pdf.bytes, folder, pdf.name);
  return folder;
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]), []);
  const overflows = (element) => element.scrollWidth > element.clientWidth;
  assert.deepEqual([await page.locator("html").evaluate(overflows), await page.locator("#panel").evaluate(overflows)], [false, false]);
}

for (const [form, { url }] of Object.entries(forms)) {
  describe(form, () => {
    test("opens on finished cards, and prints the classic run as the command line does", async (t) => {
      const [page, folder] = [await visit(t, url), scratch(t)];
      assert.match(await text(page, "#tally"), /Letter sheets\s+24 cards/);
      const first = await preview(page);
      await set(page, { plan: "hall", paper: "legal", stars: true, ...DEAL });
      assert.notEqual(await preview(page), first);
      assert.match(await text(page, "#tally"), /630 Legal sheets\s+3,780 cards/);
      shell(folder, "dauber print --seed 7 --series 3 --stars -o a.pdf");
      assertSame((await download(page)).bytes, folder, "a.pdf");
    });

    test("makes themed cards of typed words and emoji, with their call sheet, and keeps markup as text", async (t) => {
      const [page, folder] = [await visit(t, url), scratch(t)];
      await settled(page);
      assert.equal(await page.locator("#themes img").count(), await page.locator("#themes input").count());
      const list = `${words(30)}\n🦊 Fox\nCrème brûlée`;
      await set(page, { kind: "words", list, theme: "summer", title: MARKUP, cards: "8", paper: "a4", "call-sheet": true, ...DEAL });
      await set(page, { encoding: "windows-1252" });
      writeFileSync(join(folder, "words.txt"), list);
      shell(folder, `dauber print --words words.txt --theme summer --title '${MARKUP}' --cards 8 --paper a4 --call-sheet --seed 7 --series 3 -o a.pdf`);
      assertSame((await download(page)).bytes, folder, "a.pdf");
      await set(page, { list: `${list}\n${MARKUP}\n${MARKUP}` });
      assert.match(await text(page, "#bingo"), /<img id=made/);
      await set(page, { tab: "record" });
      await page.locator("#kept li", { hasText: MARKUP }).waitFor();
      assert.equal(await page.locator("#made").count(), 0);
    });

    test("takes a playlist, a spreadsheet's file and pictures, and the command line repeats each job", async (t) => {
      const page = await visit(t, url);
      await set(page, { kind: "playlist" });
      assert.equal(await page.locator(".remark.error, .remark.warning").count(), 0);
      assert.match(readFileSync(join(await takeToCommandLine(t, page), "bingo.job.toml"), "utf8"), /artist = "Beethoven"/);
      await set(page, { kind: "words" });
      await drop(page, { "nature.csv": project("docs/examples/nature.csv") });
      assert.match(await text(page, ".remark.error >> nth=0"), /3 columns[^]*“A list per column”/);
      await set(page, { column: "all", grid: "3x3" });
      await takeToCommandLine(t, page);
      const shapes = readdirSync(new URL("../../docs/examples/shapes", import.meta.url));
      await drop(page, Object.fromEntries(shapes.map((name) => [name, project(`docs/examples/shapes/${name}`)])));
      await set(page, { captions: true });
      assert.equal(readdirSync(join(await takeToCommandLine(t, page), "pictures")).length, shapes.length);
    });

    test("plans an evening, with its paper in view, and has it all after a reload", async (t) => {
      const page = await visit(t, url);
      assert.equal(await page.locator("#bingo [name=players]").isVisible(), false);
      await set(page, { plan: "evening", players: "12", bleed: "3mm", "crop-marks": true, title: "Gala" });
      const before = await text(page, "#paper");
      await page.click("#add-game");
      await page.getByLabel("Prize 1 of game 4").fill("A kite");
      await drop(page, { "logo.png": project("docs/examples/back.png") }, "#bingo [data-files=logo]");
      assert.notEqual(await text(page, "#paper"), before);
      assert.match(await text(page, "#counts"), /12 books/);
      const pdf = await download(page);
      await page.reload();
      await drawn(page);
      assert.equal(await page.getByLabel("Prize 1 of game 4").inputValue(), "A kite");
      assertSame(pdf.bytes, await takeToCommandLine(t, page), "gala.pdf");
    });

    test("merges each starter as the command line does", async (t) => {
      const page = await visit(t, url);
      await set(page, { tab: "merge" });
      assert.equal(await page.getByAltText(/^The back of card 1 /).count(), 1);
      const starters = await page.locator("#starters button").all();
      assert.ok(starters.length >= 6);
      for (const starter of starters) {
        await starter.click();
        await drawn(page);
        assert.equal(await page.locator(".remark.error, .remark.warning").count(), 0);
        await takeToCommandLine(t, page);
      }
    });

    test("writes PDF/X in a press's inks, for bingo and for a design", async (t) => {
      const page = await visit(t, url);
      for (const tab of ["bingo", "merge"]) {
        await set(page, { tab });
        await set(page, { cmyk: true });
        await drop(page, { "press.icc": project("tests/fixtures/press.icc") }, `#${tab} [data-files=pdfx]`);
        assert.ok((await download(page)).bytes.includes("(PDF/X-4)"));
        await takeToCommandLine(t, page);
      }
    });

    test("merges a dropped design and table, row by row, and runs none of the design", async (t) => {
      const [page, folder] = [await visit(t, url), scratch(t)];
      const files = {
        "tag.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="30mm" viewBox="0 0 60 30" onload="alert(1)">
          <script>alert(2)</script><text x="4" y="12" font-size="3">{{name}}</text><text x="4" y="22" font-size="4">{{town}}</text></svg>`,
        "guests.csv": `Name;City\nZoë;Leeds\n${MARKUP};York\n`,
      };
      await set(page, { tab: "merge" });
      await drop(page, files);
      await page.getByLabel("The column for {{town}}").selectOption("City");
      await drawn(page);
      const cells = () => page.locator("#binding-rows td:last-child").allInnerTexts();
      assert.deepEqual(await cells(), ["Zoë", "Leeds"]);
      await page.click("#later");
      await drawn(page);
      assert.deepEqual(await cells(), [MARKUP, "York"]);
      assert.equal(await page.locator("#made").count(), 0);
      Object.entries(files).forEach(([name, content]) => writeFileSync(join(folder, name), content));
      shell(folder, "for out in a.pdf cli/; do dauber merge tag.svg guests.csv --swap '{{town}}=City' -o $out; done");
      assertSame((await download(page)).bytes, folder, "a.pdf");
      unpack(join(folder, "studio"), await download(page, "#pngs"));
      assert.equal(readdirSync(join(folder, "studio")).length, 2);
      shell(folder, "diff -r cli studio");
    });

    test("reprints sheets and checks a claim from a dropped record", async (t) => {
      const [page, folder] = [await visit(t, url), scratch(t)];
      shell(folder, "dauber print --cards 24 --seed 5 -o fair.pdf && dauber print fair.job.toml --sheets 2-3 -o a.pdf");
      const [row] = JSON.parse(shell(folder, "dauber faces fair.job.toml --format json"))[3].cells;
      await drop(page, { "fair.job.toml": readFileSync(join(folder, "fair.job.toml")) });
      await set(page, { sheets: "2-3" });
      assertSame((await download(page)).bytes, folder, "a.pdf");
      for (const [called, verdict] of [[row.slice(1), "#verdict:not(.win) img"], [row, "#verdict.win img"]]) {
        await set(page, { face: "4", called: called.join(", ") });
        await page.click("#check");
        await page.locator(verdict).waitFor();
      }
    });

    test("puts an error beside its field, in the page's own words, and keeps the last preview", async (t) => {
      const page = await visit(t, url);
      await set(page, { kind: "words" });
      const good = await preview(page);
      for (const [name, bad] of [["list", words(5)], ["margin", "wide"], ["per-sheet", "900"], ["cards", ""], ["seed", "-"]]) {
        const field = page.locator(`#bingo [name=${name}]`);
        const old = await field.inputValue();
        await set(page, { [name]: bad });
        assert.equal(await field.getAttribute("aria-invalid"), "true", name);
        assert.doesNotMatch(await text(page, `#${await field.getAttribute("aria-describedby")}`), /--|words\.txt/);
        assert.equal(await preview(page), good);
        await set(page, { [name]: old });
        assert.equal(await page.locator(".remark.error").count(), 0);
      }
    });

    test("asks for a font that a script needs, and takes a dropped one", async (t) => {
      const page = await visit(t, url);
      await set(page, { title: "שלום" });
      assert.match(await text(page, "[data-files=font] + .remark.error"), /drop a font file/i);
      await drop(page, { "hebrew.ttf": project("tests/fonts/hebrew.ttf") });
      assert.equal(await page.locator(".remark.error").count(), 0);
      await takeToCommandLine(t, page);
    });

    test("shows the progress of a long job, takes keys meanwhile, and works on after a cancel", async (t) => {
      const page = await visit(t, url);
      await set(page, { cards: "1000000", "per-sheet": "1" });
      await page.click("#pdf");
      await page.locator("#working:visible #progress[value]").waitFor();
      await page.locator("#cancel").press("Enter");
      await page.locator("#working").waitFor({ state: "hidden" });
      assert.equal(await text(page, "#status"), "Cancelled.");
      await set(page, { cards: "2" });
      assert.equal((await download(page)).bytes.subarray(0, 5).toString(), "%PDF-");
    });

    test("works by keyboard alone", async (t) => {
      const page = await visit(t, url);
      const reach = async (selector) => {
        for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses += 1) {
          assert.ok(presses < 40, `Tab never reaches ${selector}`);
          await page.keyboard.press("Tab");
        }
      };
      await reach("[name=kind]");
      await page.keyboard.press("ArrowRight");
      await reach("[name=theme]");
      await page.keyboard.press("ArrowRight");
      await reach("[name=title]");
      await page.keyboard.type("Class 3");
      await reach("#pdf");
      await drawn(page);
      const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
      assert.equal(file.suggestedFilename(), "class-3.pdf");
      assert.match((await download(page, "#status button")).bytes.toString(), /theme = [^]*Lighthouse|Lighthouse[^]*theme = /);
    });

    for (const viewport of [DESKTOP, PHONE]) {
      test(`has no finding from axe, and fits its width, at ${viewport.width} pixels`, async (t) => {
        const page = await visit(t, url, { viewport });
        await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
        await download(page);
        for (const values of [{ kind: "words", plan: "evening" }, { list: "one" }, { tab: "merge" }, { tab: "record" }]) {
          await set(page, values);
          await assertAccessible(page);
        }
      });
    }
  });
}

test("the static site previews numbers and words from under 2 MB, and says when the rest cannot be had", async (t) => {
  const site = await staticSite(LATER);
  t.after(site.stop);
  const page = await visit(t, site.url);
  const first = await preview(page);
  await set(page, { kind: "words", title: "Fête" });
  assert.notEqual(await preview(page), first);
  const sizes = new Map(site.log.map(({ path, bytes = 0 }) => [path, bytes]));
  assert.ok([...sizes.values()].reduce((sum, bytes) => sum + bytes) < 2_000_000);
  await page.click("#pdf");
  assert.match(await text(page, ".remark.error"), /could not be loaded/);
});

test("the static site sends nothing, and works offline after a first visit", async (t) => {
  const site = await staticSite();
  t.after(site.stop);
  const page = await visit(t, site.url, { serviceWorkers: "allow" });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  assert.deepEqual(site.log.filter(({ method, bytes }) => method !== "GET" || bytes === undefined), []);

  site.stop();
  const session = await page.context().newCDPSession(page);
  await session.send("Network.clearBrowserCache");
  await page.reload();
  await drawn(page);
  await set(page, { kind: "words", list: `${words(30)}\n🦊`, theme: "summer" });
  await takeToCommandLine(t, page);
});

// The caller's screen, in a real browser against the real binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { dauber, launch, scratch } from "./harness.mjs";

const HALL = ["--seed", "7"];
const browser = await launch();
after(() => browser.close());

/** Starts `dauber call` in a folder, and gives the process and its address. */
async function start(t, cwd, args, port = "0") {
  const options = { cwd, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(dauber, ["call", ...args, "--port", port, "--log", "log", "--quiet"], options);
  t.after(() => child.kill("SIGKILL"));
  for await (const url of createInterface(child.stdout)) {
    return { child, url };
  }
  throw new Error("dauber call ended without an address");
}

/** Opens a window that fails the test on a script error or a request to anywhere else. */
async function visit(t, url, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    window.spoken = [];
    speechSynthesis.speak = (utterance) => window.spoken.push(utterance.text);
  });
  await page.goto(url);
  await page.locator("#current > *").waitFor();
  return page;
}

async function evening(t, args = HALL, folder = scratch(t)) {
  const caller = await start(t, folder, args);
  return { ...caller, folder, page: await visit(t, caller.url) };
}

const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
const hasCalled = (page, count) => shows(page, "#count", new RegExp(`^${count}$`));
const lit = async (page) => (await page.locator("#board .called").allTextContents()).map(Number);
const rising = (calls) => calls.toSorted((a, b) => a - b);

function logged(folder) {
  const events = readFileSync(join(folder, "log"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  return events.filter(({ event }) => event === "call").map(({ call }) => call);
}

function faces(args, cwd) {
  return JSON.parse(execFileSync(dauber, ["faces", ...args, "--format", "json"], { cwd, maxBuffer: 1e8 }));
}

async function enter(page, calls) {
  for (const call of calls) {
    await page.fill("#entry", String(call));
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("Escape");
}

async function claim(page, face, headline) {
  await page.keyboard.press("c");
  await page.fill("#face", face);
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", headline);
}

test("calls, undo and a reload all show what the log holds", async (t) => {
  const { page, folder } = await evening(t);
  await page.click("#draw");
  for (const key of ["Space", "ArrowRight", "PageDown"]) {
    await page.keyboard.press(key);
  }
  await hasCalled(page, 4);
  const calls = logged(folder);
  assert.deepEqual(await lit(page), rising(calls));
  assert.deepEqual((await page.locator("#stage b").allTextContents()).map(Number), calls.toReversed());

  await page.keyboard.press("u");
  await hasCalled(page, 3);
  await page.reload();
  await hasCalled(page, 3);
  assert.deepEqual(await lit(page), rising(calls.slice(0, 3)));
});

test("after kill -9 and a torn line, the open page goes on with the same game", async (t) => {
  const { page, folder, child, url } = await evening(t);
  await page.keyboard.press("n");
  await enter(page, ["B7", "i22", "35"]);
  await hasCalled(page, 3);
  child.kill("SIGKILL");
  await shows(page, "#notice", "dauber has stopped");
  appendFileSync(join(folder, "log"), '{"event":"call","ca');

  const reloaded = page.waitForEvent("load");
  await start(t, folder, HALL, new URL(url).port);
  await reloaded;
  await hasCalled(page, 3);
  await shows(page, "#game-title", "Session 1, orange");
  await enter(page, [75]);
  await hasCalled(page, 4);
  assert.deepEqual(await lit(page), [7, 22, 35, 75]);
  assert.deepEqual(logged(folder), [7, 22, 35, 75]);
});

test("a claim shows the marked card: not yet, a win, late, and of another game", async (t) => {
  const { page } = await evening(t);
  const [row, [spare]] = faces(HALL)[3].cells;
  await enter(page, row.slice(0, 4));
  await hasCalled(page, 4);
  await shows(page, "#near", /[1-9]\d*of 90 cards one\saway/);
  await claim(page, "1_004", "Not yet");
  assert.deepEqual(await page.locator(".cell.missing").allTextContents(), [String(row[4])]);
  await page.keyboard.press("Escape");

  await enter(page, [row[4]]);
  await shows(page, "#near", "1 complete");
  await claim(page, "4", "Bingo!");
  assert.deepEqual(await page.locator(".cell.winning").allTextContents(), row.map(String));
  assert.equal(await page.locator("#verdict .yes").count(), 1);
  await page.keyboard.press("Escape");

  await enter(page, [spare]);
  await hasCalled(page, 6);
  await claim(page, "4", "late");
  await page.keyboard.press("Escape");
  await claim(page, "7", "is not in this game");
});

test("a wrong or repeated ball is refused in words, and the board stays", async (t) => {
  const { page } = await evening(t);
  await page.keyboard.type("22\n");
  await enter(page, ["B22"]);
  await shows(page, "#notice", "22 is under I");
  await enter(page, ["22"]);
  await shows(page, "#notice", "I22 has been called already");
  assert.deepEqual(await lit(page), [22]);
});

test("timed calls are spoken, reach a second window, and stop for a claim", async (t) => {
  const { page, url, folder } = await evening(t, [...HALL, "--pace", "1"]);
  const projector = await visit(t, url);
  await page.keyboard.press("s");
  await page.keyboard.press("a");
  await page.waitForFunction(() => window.spoken.length >= 2);
  await page.keyboard.press("c");
  assert.equal(await page.getAttribute("#auto", "aria-pressed"), "false");
  await page.waitForTimeout(1500);
  const calls = logged(folder);
  const said = calls.map((call) => `${"BINGO"[Math.floor((call - 1) / 15)]}, ${call}`);
  assert.deepEqual(await page.evaluate(() => window.spoken), said);
  await hasCalled(projector, calls.length);
  await page.waitForTimeout(1500);
  assert.deepEqual(logged(folder), calls);
});

test("the options change the pattern and the game, and undo brings a game back", async (t) => {
  const { page } = await evening(t);
  await enter(page, [9]);
  await page.keyboard.press("o");
  await page.getByRole("button", { name: "Kite" }).click();
  await shows(page, "#pattern-title", "Kite");
  assert.equal(await page.locator("#pattern-picture .on").count(), 7);
  await page.keyboard.press("o");
  await page.selectOption("#game", { label: "Session 3, blue" });
  await page.getByRole("button", { name: "Start it" }).click();
  await shows(page, "#game-title", "Session 3, blue");
  assert.deepEqual(await lit(page), []);
  await page.keyboard.press("u");
  await shows(page, "#game-title", "Session 1, red");
  assert.deepEqual(await lit(page), [9]);
});

test("entries and titles that look like markup stay text", async (t) => {
  const folder = scratch(t);
  const markup = "<b id=made>x</b>";
  writeFileSync(join(folder, "words.txt"), [markup, ..."abcdefg"].join("\n"));
  const { page } = await evening(t, [...HALL, "--words", "words.txt", "--grid", "3x3", "--title", markup], folder);
  await enter(page, [markup]);
  await hasCalled(page, 1);
  await claim(page, "1", "Not yet");
  for (const selector of ["#title", "#current", "#board .called", ".cell.marked .words"]) {
    assert.equal(await page.textContent(selector), markup);
  }
  assert.equal(await page.locator("#made").count(), 0);
});

test("a clue is shown and spoken without its answer, until that is asked for", async (t) => {
  const folder = scratch(t);
  const sums = Array.from({ length: 9 }, (_, index) => `${index} plus 20,${index + 20}`);
  writeFileSync(join(folder, "sums.csv"), ["clue,answer", ...sums].join("\n"));
  const { page } = await evening(t, [...HALL, "--words", "sums.csv", "--grid", "3x3"], folder);
  await page.keyboard.press("s");
  await enter(page, ["23"]);
  await hasCalled(page, 1);
  assert.equal(await page.textContent("#current"), "3 plus 20");
  assert.deepEqual([await lit(page), await page.evaluate(() => window.spoken)], [[], ["3 plus 20"]]);
  await page.keyboard.press("r");
  assert.deepEqual([await lit(page), await page.textContent(".caption")], [[23], "23"]);
});

test("a picture game shows its pictures", async (t) => {
  const folder = scratch(t);
  mkdirSync(join(folder, "pictures"));
  for (const face of "12345678") {
    const args = ["preview", ...HALL, "--face", face, "--dpi", "18", "-q", "-o", `pictures/card ${face}.png`];
    execFileSync(dauber, args, { cwd: folder });
  }
  const { page } = await evening(t, [...HALL, "--images", "pictures", "--grid", "3x3"], folder);
  await enter(page, ["card 3"]);
  await shows(page, ".caption", /card 3/i);
  await page.waitForFunction(() => [...document.images].filter((image) => image.naturalWidth > 0).length === 9);
});

test("the screen fits a projector whole, and a phone without scrolling sideways", async (t) => {
  for (const game of ["75", "90"]) {
    const { page } = await evening(t, [...HALL, "--game", game]);
    await enter(page, [68]);
    await hasCalled(page, 1);
    for (const [width, height] of [[1920, 1080], [1024, 768], [360, 740]]) {
      await page.setViewportSize({ width, height });
      const used = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
      const [ball, button] = await Promise.all(["#current .ball", "#draw"].map((part) => page.locator(part).boundingBox()));
      assert.ok(used[0] <= width && (used[1] <= height || width < height), `${used} in ${width} x ${height}`);
      assert.ok(ball.height > Math.min(width, height) * 0.4 && button.y + button.height <= height);
    }
  }
});

test("another site's page cannot make a call", async (t) => {
  const folder = scratch(t);
  const { url } = await start(t, folder, HALL);
  const site = createServer((_, response) => response.end("another site")).listen(0, "127.0.0.1");
  t.after(() => site.close());
  await once(site, "listening");
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  const { run, revision } = await (await fetch(`${url}state`)).json();
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify({ action: "draw", run, revision }) };
  for (const mode of ["cors", "no-cors"]) {
    await page.evaluate(([url, request]) => fetch(url, request).catch(() => null), [`${url}act`, { ...request, mode }]);
  }
  await page.close();
  assert.deepEqual(logged(folder), []);
  await fetch(`${url}act`, request);
  assert.equal(logged(folder).length, 1);
});

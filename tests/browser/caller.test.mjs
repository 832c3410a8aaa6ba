// The caller's screen, in a real browser against the real binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { browser, claim, enter, evening, faces, HALL, hasCalled, lit, logged, rising, shows, start, visit } from "./evening.mjs";
import { dauber, scratch } from "./harness.mjs";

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

test("timed calls are spoken, reach a second window, and stop for a claim there", async (t) => {
  const { page, url, folder } = await evening(t, [...HALL, "--pace", "1"]);
  const projector = await visit(t, url);
  await page.keyboard.press("s");
  await page.keyboard.press("a");
  await page.waitForFunction(() => window.spoken.length >= 2);
  await projector.keyboard.press("c");
  await page.locator("#auto[aria-pressed=false]").waitFor();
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
  await page.locator(".caption").waitFor();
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
  await claim(page, "1", "Not yet");
  for (const highlight of ["#board .latest", ".cell.marked:has(img)"]) {
    assert.equal(await page.$eval(highlight, (cell) => getComputedStyle(cell).backgroundColor), "rgb(255, 255, 255)");
  }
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

test("the projector's view has no controls, and shows the answer and the checked card", async (t) => {
  const folder = scratch(t);
  const sums = Array.from({ length: 8 }, (_, index) => `${index} plus 20,${index + 20}`);
  writeFileSync(join(folder, "sums.csv"), ["clue,answer", ...sums].join("\n"));
  const { page, view } = await evening(t, [...HALL, "--words", "sums.csv", "--grid", "3x3"], folder);
  const projector = await visit(t, view);
  await projector.keyboard.press("Space");
  // The caller's window is slow to hear of its own call, and the key must count all the same.
  let letThrough;
  const held = new Promise((resolve) => (letThrough = resolve));
  await page.route("**/act", (route) => held.then(() => route.continue()));
  await enter(page, ["23"]);
  await page.keyboard.press("r");
  letThrough();
  await shows(projector, "#current", /^3 plus 20$/);
  await shows(projector, ".caption", "23");
  await claim(page, "1", "Not yet");
  await shows(projector, ".cell.marked", "23");
  assert.equal(await projector.locator("button:visible, input:visible").count(), 0);
  await page.keyboard.press("Escape");
  await projector.locator("#claim-dialog").waitFor({ state: "hidden" });
  assert.deepEqual([logged(folder).length, await projector.evaluate(() => window.locks)], [1, 1]);
});

test("keys work after a typed ball, a double click is one click, and Space presses a focused button", async (t) => {
  const { page, folder } = await evening(t);
  await page.keyboard.type("7\nn35\n");
  await shows(page, "#game-title", "Session 1, orange");
  await shows(page, "#board .called", "35");
  await page.dblclick("#draw");
  await hasCalled(page, 2);
  await page.dblclick("#next");
  await shows(page, "#game-title", "Session 1, green");
  await page.focus("#options");
  await page.keyboard.press("Space");
  await page.locator("#options-dialog").waitFor();
  await page.selectOption("#game", { label: "Session 2, red" });
  await page.getByRole("button", { name: "Kite" }).click();
  await shows(page, "#pattern-title", "Kite");
  await shows(page, "#game-title", "Session 2, red");
  assert.equal(logged(folder).length, 3);
});

test("a programme is followed stage by stage, to the results", async (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "night.toml"), "seed = 7\nplayers = 4\n[[games]]\nname = 'Opener'\nprizes = ['tea', 'cake']\nsponsor = 'Mill'");
  execFileSync(dauber, ["print", "night.toml", "-q"], { cwd: folder });
  const { page, view } = await evening(t, ["night.job.toml"], folder);
  const projector = await visit(t, view);
  await page.keyboard.press("o");
  await page.fill("#sold", "1-3");
  await page.keyboard.press("Escape");
  await shows(projector, "#near", "of 9 cards");
  execFileSync(dauber, ["print", "night.job.toml", "--add-players", "2", "-q"], { cwd: folder });
  await shows(page, "#notice", "books 5 to 6");
  await shows(projector, "#near", "of 15 cards");

  await enter(page, faces(["night.job.toml"], folder).find(({ player }) => player === 6).cells[0]);
  await claim(page, "006-01", "Prize: tea");
  await page.keyboard.press("Escape");
  await shows(page, "#next", "Next: Full house");
  await page.keyboard.press("n");
  await shows(projector, "#prize", "cake");
  await hasCalled(projector, 5);
  await page.keyboard.press("n");
  await shows(projector, "#results-dialog", /last game[^]*Opener[^]*tea[^]*Book 006/);
  await page.getByRole("button", { name: "Back to the last game" }).click();
  await projector.locator("#results-dialog").waitFor({ state: "hidden" });
});

test("speech is in the job's language, holds a timed call, repeats, and says when it has no voice", async (t) => {
  const { page, folder } = await evening(t, [...HALL, "--game", "90", "--lang", "de", "--pace", "1"]);
  await page.evaluate(() => {
    Object.defineProperty(speechSynthesis, "speaking", { get: () => window.isSpeaking });
    speechSynthesis.getVoices = () => [];
  });
  await page.keyboard.press("s");
  await shows(page, "#notice", "no voice");
  await page.evaluate(() => (window.isSpeaking = true));
  await enter(page, [22]);
  await hasCalled(page, 1);
  await page.keyboard.press("p");
  await page.waitForFunction(() => window.spoken.join() === "22,22" && window.spokenIn === "de");
  await page.keyboard.press("o");
  await page.check("#nicknames");
  await page.keyboard.press("Escape");
  await shows(page, "#nickname", "Two little ducks");
  await page.keyboard.press("a");
  await page.waitForTimeout(2500);
  assert.deepEqual(logged(folder), [22]);
  await page.evaluate(() => (window.isSpeaking = false));
  await page.waitForFunction(() => /^[A-Z].*, \d+$/.test(window.spoken[2]));
});

test("sixty called words all show on a projector, in type that can be read", async (t) => {
  const folder = scratch(t);
  const words = Array.from({ length: 60 }, (_, index) => `sunflower${index}`);
  writeFileSync(join(folder, "words.txt"), words.join("\n"));
  const { page, view } = await evening(t, [...HALL, "--words", "words.txt"], folder);
  const projector = await visit(t, view, { width: 1920, height: 1080 });
  await enter(page, words);
  await hasCalled(projector, 60);
  const [size, hidden] = await projector.$eval("#board", (board) => [
    parseFloat(getComputedStyle(board.lastChild).fontSize),
    board.scrollHeight - board.clientHeight,
  ]);
  assert.ok(size >= 30 && hidden === 0, `${size}px, with ${hidden}px out of sight`);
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

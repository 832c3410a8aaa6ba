// Players' phones and the shared site, in a real browser against the real binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { enter, evening, faces, HALL, hasCalled, shows, start, visit } from "./evening.mjs";
import { dauber, scratch } from "./harness.mjs";

const SMALL = { width: 360, height: 740 };
const phonesAt = (port) => ["--phones", "--phones-address", "127.0.0.1", "--phones-port", port];
const marked = (page) => page.locator(".cell[aria-pressed=true]").allTextContents();
const cells = (page) => page.locator("button.cell").allTextContents();
const scan = (file) => execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", file], { encoding: "utf8" }).trim();

async function joined(t, address, name) {
  const phone = await visit(t, address, SMALL);
  await phone.fill("#name", name);
  await phone.keyboard.press("Enter");
  await phone.locator(".card").first().waitFor();
  return phone;
}

test("phones join by the code on the projector, hear the calls, and their claims reach every window", async (t) => {
  const { page, view, phones, folder } = await evening(t, [...HALL, "--players", "2", "--pace", "600", ...phonesAt("0")]);
  const projector = await visit(t, view);
  await projector.waitForFunction(() => document.querySelector(".join img").naturalWidth > 0);
  await projector.locator(".join").screenshot({ path: join(folder, "code.png") });
  assert.equal(scan(join(folder, "code.png")), phones);

  const markup = "<b id=made>x</b>";
  const players = [await joined(t, phones, markup), await joined(t, phones, "Two"), await joined(t, phones, "")];
  const hands = await Promise.all(players.map(cells));
  assert.equal(new Set(hands.map(String)).size, 3);
  await shows(projector, "#near", "of 15 cards");

  await page.keyboard.press("a");
  await players[1].click("#bingo");
  await shows(players[1], "#message", "Not yet");
  await shows(page, "#notice", "Two (phone 2) pressed Bingo");
  assert.equal(await page.getAttribute("#auto", "aria-pressed"), "true");

  await enter(page, hands[0].slice(0, 5));
  await hasCalled(page, 5);
  await Promise.all(players.map((phone) => shows(phone, "#call", `O${hands[0][4]}`)));
  await players[0].click("#bingo");
  await shows(players[0], "#message", "You have won");
  await shows(players[2], "#message", `Won by ${markup} (phone 1)`);
  for (const window of [page, projector]) {
    await shows(window, "#verdict", /Bingo![^]*<b id=made>/);
    assert.deepEqual(await window.locator(".cell.winning").allTextContents(), hands[0].slice(0, 5));
  }
  for (const window of [page, projector, ...players]) {
    assert.equal(await window.locator("#made").count(), 0);
  }
});

test("cards and marks outlast a reload, a lost connection and a restart, and a new game has new ones", async (t) => {
  const job = [...HALL, "--game", "90", "--games", "2"];
  const { page, phones, folder, child, url } = await evening(t, [...job, ...phonesAt("0")]);
  const phone = await joined(t, phones, "One");
  const hand = await cells(phone);
  for (const place of [0, 20, 89, 20]) {
    await phone.locator("button.cell").nth(place).click();
  }
  const isAsItWas = async () => assert.deepEqual([await cells(phone), await marked(phone)], [hand, [hand[0], hand[89]]]);
  await phone.reload();
  await phone.locator(".card").first().waitFor();
  await isAsItWas();
  assert.ok((await phone.evaluate(() => document.documentElement.scrollWidth)) <= SMALL.width);

  await phone.context().setOffline(true);
  await enter(page, [5, 6]);
  await phone.locator("#offline").waitFor();
  await phone.context().setOffline(false);
  await shows(phone, "#call", "6");

  child.kill("SIGKILL");
  await once(child, "exit");
  await phone.locator("#offline").waitFor();
  const reloaded = page.waitForEvent("load");
  await start(t, folder, [...job, ...phonesAt("0").slice(0, 3)], new URL(url).port);
  await reloaded;
  await hasCalled(page, 2);
  await enter(page, [77]);
  await shows(phone, "#call", "77");
  await isAsItWas();

  await page.keyboard.press("n");
  await shows(phone, "#game", "Game 2");
  assert.notDeepEqual(await cells(phone), hand);
  assert.deepEqual(await marked(phone), []);
  await page.keyboard.press("u");
  await shows(phone, "#game", "Game 1");
  await isAsItWas();
});

test("a shared page has its player's cards for each game, and keeps their marks with no server", async (t) => {
  const folder = scratch(t);
  const run = (...args) => JSON.parse(execFileSync(dauber, [...args, "--json", "-q"], { cwd: folder }));
  const words = Array.from({ length: 30 }, (_, index) => `</script><b id=made>${index}`);
  writeFileSync(join(folder, "night.toml"), `players = 2\n[[games]]\n[[games]]\nentries = ${JSON.stringify(words)}`);
  run("print", "night.toml");
  const { links } = run("share", "night.job.toml", "-o", "site", "--url", "https://example.org/night/");
  assert.equal(scan(join(folder, "site-links", "player-002.png")), links[1]);

  const page = await visit(t, pathToFileURL(join(folder, "site", links[1].split("/").at(-1))).href, SMALL);
  const own = faces(["night.job.toml"], folder).filter(({ player }) => player === 2);
  const texts = (cards) => cards.flatMap((card) => card.cells.flat().filter((cell) => cell !== null).map(String));
  assert.deepEqual(await cells(page), texts(own.slice(0, 3)));
  await page.selectOption("#choice", { label: "Game 2" });
  await page.locator("button.cell").first().click();
  await page.reload();
  assert.deepEqual([await cells(page), await marked(page)], [texts(own.slice(3)), [own[3].cells[0][0]]]);
  assert.equal(await page.locator("#made").count(), 0);
});

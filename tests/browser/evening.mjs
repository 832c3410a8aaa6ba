// A running caller and its windows, for the tests of the screen and of phones.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { dauber, launch, scratch } from "./harness.mjs";

export const HALL = ["--seed", "7"];
export const browser = await launch();
after(() => browser.close());

/** Starts `dauber call` in a folder, and gives the process and its addresses. */
export async function start(t, cwd, args, port = "0") {
  const options = { cwd, stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(dauber, ["call", ...args, "--port", port, "--log", "log", "--quiet", "--json"], options);
  t.after(() => child.kill("SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    return { child, ...JSON.parse(line) };
  }
  throw new Error("dauber call ended without an address");
}

/** Opens a window that fails the test on a script error or a request to anywhere else. */
export async function visit(t, url, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(new URL(".", url).href) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript(() => {
    window.spoken = [];
    speechSynthesis.speak = (utterance) => {
      window.spoken.push(utterance.text);
      window.spokenIn = utterance.lang;
    };
    window.locks = 0;
    Object.defineProperty(navigator, "wakeLock", { value: { request: async () => (window.locks += 1) } });
  });
  await page.goto(url);
  await page.locator("#title:not(:empty)").waitFor();
  return page;
}

export async function evening(t, args = HALL, folder = scratch(t)) {
  const caller = await start(t, folder, args);
  return { ...caller, folder, page: await visit(t, caller.url) };
}

export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
export const hasCalled = (page, count) => shows(page, "#count", new RegExp(`^${count}$`));
export const lit = async (page) => (await page.locator("#board .called").allTextContents()).map(Number);
export const rising = (calls) => calls.toSorted((a, b) => a - b);

export function logged(folder) {
  const events = readFileSync(join(folder, "log"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  return events.filter(({ event }) => event === "call").map(({ call }) => call);
}

export function faces(args, cwd) {
  return JSON.parse(execFileSync(dauber, ["faces", ...args, "--format", "json"], { cwd, maxBuffer: 1e8 }));
}

export async function enter(page, calls) {
  for (const call of calls) {
    await page.fill("#entry", String(call));
    await page.keyboard.press("Enter");
  }
}

export async function claim(page, face, headline) {
  await page.keyboard.press("c");
  await page.fill("#face", face);
  await page.keyboard.press("Enter");
  await shows(page, "#verdict", headline);
}

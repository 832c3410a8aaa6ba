// What every browser test needs: Chromium, the dauber binary and a scratch folder.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** The binary under test: DAUBER, or else the debug build. */
export const dauber = resolve(
  process.env.DAUBER ?? fileURLToPath(new URL("../../target/debug/dauber", import.meta.url)),
);

/** Starts a headless Chromium (CHROMIUM, or else Debian's) that leaves the network alone. */
export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    // Chromium cannot start its sandbox as root; false makes Playwright pass --no-sandbox.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** An empty folder that is removed when the test ends. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "dauber-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

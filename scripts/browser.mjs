// Finds a Chromium for the tests and benchmarks, and installs one if there is none.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { buildSync } from "esbuild";

export const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";
const DOWNLOAD_MS = 180_000;

// The search that `check --url` makes.
const { outputFiles } = buildSync({
  entryPoints: ["src/node/browsers.ts"],
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
});
const { findChromium } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const run = (command, args, options) => spawnSync(command, args, { stdio: "inherit", ...options });

function download() {
  const path = chromium.executablePath();
  if (!existsSync(path)) {
    console.log("No Chrome or Chromium is installed. Downloading Playwright's…");
    const args = [PLAYWRIGHT, "install", "--no-shell", "chromium"];
    const { status } = run(process.execPath, args, { timeout: DOWNLOAD_MS, stdio: "ignore" });
    if (status !== 0) console.log("The download failed; npx playwright install chromium says why.");
  }
  // A download that lacks the system's libraries does not start.
  return process.platform === "win32" || spawnSync(path, ["--version"]).status === 0
    ? [path].find(existsSync)
    : undefined;
}

function aptGet() {
  if (process.getuid?.() !== 0) return undefined;
  console.log("Running as root, so installing chromium with apt-get…");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const packages = ["chromium", "fonts-dejavu-core"];
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], { env });
  return findChromium();
}

/** Exits with a message if there is none to be had. */
export function requireChromium() {
  try {
    const path = findChromium() ?? download() ?? aptGet();
    if (path) return path;
    console.error("No browser was found. Install Chrome or Chromium, or set CHROMIUM_PATH to one.");
  } catch (error) {
    console.error(error.message);
  }
  process.exit(2);
}

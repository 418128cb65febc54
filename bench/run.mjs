// Prints the benchmarks as a Markdown table. Arguments choose some: npm run bench -- typing native

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { requireChromium } from "../scripts/browser.mjs";
import { serve } from "./harness.mjs";

/** Each function that one of these files exports is a benchmark. */
const FILES = "pages checks runno growth python node java compare course marks grade suggest".split(
  " ",
);
const HELPERS = ["open", "keyToScreen", "fareCourse", "classOf", "watchScreen"];
const modules = await Promise.all(FILES.map((name) => import(`./${name}.mjs`)));
const ALL = Object.fromEntries(
  modules
    .flatMap(Object.entries)
    .filter(([name, value]) => typeof value === "function" && !HELPERS.includes(name)),
);
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ALL);
if (!names.every((name) => name in ALL)) {
  console.error(`Choose from: ${Object.keys(ALL).join(" ")}`);
  process.exit(2);
}

process.env.CHROMIUM_PATH = requireChromium();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
const url = await serve();
console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, Chromium ${browser.version()}\n`,
);
console.log("| Work | Sample Run | Beside | Ratio | Target |\n| --- | --- | --- | --- | --- |");
for (const name of names) {
  await ALL[name](browser, url);
  for (const context of browser.contexts()) await context.close();
}
await browser.close();
process.exit();

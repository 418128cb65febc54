// Runs the unit tests and then the browser tests. With ALL_TOOLS=1, none may be left out,
// and the slow ones run too.

import { spawnSync } from "node:child_process";
import { PLAYWRIGHT } from "./browser.mjs";
import { TOOLS } from "./tools.mjs";

const suites = [
  ["node_modules/vitest/vitest.mjs", "run"],
  [PLAYWRIGHT, "test"],
];
const results = suites.map((args) => spawnSync(process.execPath, args, { stdio: "inherit" }));

const absent = Object.values(TOOLS).filter(({ find }) => !find());
for (const { name, tests } of absent)
  console.log(`Left out, for want of ${name}: tests of ${tests}`);
const isComplete = absent.length === 0 || !process.env.ALL_TOOLS;
process.exitCode = isComplete && results.every(({ status }) => status === 0) ? 0 : 1;

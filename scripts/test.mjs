// Runs the unit tests and then the browser tests. With ALL_TOOLS=1, none may be left out,
// and the slow ones run too.

import { spawnSync } from "node:child_process";
import { PLAYWRIGHT } from "./browser.mjs";
import { TOOLS } from "./tools.mjs";

const suites = [
  ["node_modules/vitest/vitest.mjs", "run"],
  [PLAYWRIGHT, "test"],
];
/** A test that blocks its thread is beyond the reach of its own time limit. */
const LIMIT_MINUTES = 30;
const options = { stdio: "inherit", timeout: LIMIT_MINUTES * 60_000, killSignal: "SIGKILL" };
const results = suites.map((args) => {
  const result = spawnSync(process.execPath, args, options);
  if (result.error?.code === "ETIMEDOUT")
    console.log(`${args[0]} was stopped after ${LIMIT_MINUTES} minutes.`);
  return result;
});

const absent = Object.values(TOOLS).filter(({ find }) => !find());
for (const { name, tests } of absent)
  console.log(`Left out, for want of ${name}: tests of ${tests}`);
const isComplete = absent.length === 0 || !process.env.ALL_TOOLS;
process.exitCode = isComplete && results.every(({ status }) => status === 0) ? 0 : 1;

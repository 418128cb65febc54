// Runs the examples in the manual as a reader would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** The code blocks in one language on a page. */
export const examplesIn = (page, language) =>
  readFileSync(page, "utf8")
    .split("```")
    .filter((block, index) => index % 2 && block.startsWith(`${language}\n`))
    .map((block) => block.slice(language.length + 1));

/** A new folder that has this checkout as its package, as options for `shell`. */
export function linkedProject(cwd) {
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  symlinkSync(resolve("."), join(cwd, "node_modules/sample-run"));
  // The real npx would take a second to find the same file.
  const npx = `#!/bin/sh\nshift\nexec "${process.execPath}" "${resolve("dist/cli.js")}" "$@"\n`;
  writeFileSync(join(cwd, "node_modules/npx"), npx, { mode: 0o755 });
  return { cwd, env: { ...process.env, PATH: `${cwd}/node_modules:${process.env.PATH}` } };
}

/** Gives stdout. Throws unless the exit code is the one expected. */
export function shell(command, options, code = 0) {
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], {
    ...options,
    encoding: "utf8",
  });
  assert.equal(status, code, `${command}\n${stdout}${stderr}`);
  return stdout;
}

/** Runs each `$` line of the page's console examples, and compares the output where it is shown. */
export function followPage(page, options) {
  const blocks = examplesIn(page, "console");
  assert.notEqual(blocks.length, 0);
  for (const step of blocks.join("").split(/^\$ /m).slice(1)) {
    const [command, shown] = step.split(/\n(.*)/s);
    const stdout = shell(command, options, shown.startsWith("FAIL") ? 1 : 0);
    if (shown) assert.equal(stdout, shown, command);
  }
}

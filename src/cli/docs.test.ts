// Runs the manual's examples, each page in a project of its own that has the package installed.

import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { tool } from "../../scripts/tools.mjs";
import { formatTranscript, parseTranscript } from "../index.js";
import { examplesIn } from "../samples.fixture.js";
import { CLI, cli, folder, put } from "./cli.fixture.js";

const hasCompilers = tool("cpp");

for (const page of ["embedding", "programs", "testing", "cpp"]) {
  test.runIf(page !== "cpp" || hasCompilers)(`the commands of docs/${page}.md`, () => {
    const cwd = join(folder, page);
    mkdirSync(join(cwd, "node_modules"), { recursive: true });
    symlinkSync(resolve("."), join(cwd, "node_modules/sample-run"));
    // The real npx would take a second to find the same file.
    writeFileSync(
      join(cwd, "npx"),
      `#!/bin/sh\nshift\nexec "${process.execPath}" "${CLI}" "$@"\n`,
      { mode: 0o755 },
    );
    const env = { ...process.env, PATH: `${cwd}:${process.env.PATH}` };

    const steps = examplesIn(`docs/${page}.md`, "console").join("").split(/^\$ /m).slice(1);
    expect(steps).not.toEqual([]);
    for (const step of steps) {
      const [command, shown] = step.split(/\n(.*)/s);
      const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
        cwd,
        env,
        encoding: "utf8",
      });
      expect(status, `${command}\n${stderr}`).toBe(shown.startsWith("FAIL") ? 1 : 0);
      if (shown) expect(stdout).toBe(shown);
    }
  });
}

test("the example transcript and the example program", async () => {
  const [text] = examplesIn("docs/transcripts.md", "transcript");
  expect(formatTranscript(parseTranscript(text))).toBe(text);
  const program = resolve("examples/times-table.mjs");
  expect((await cli(["check", put("example.txt", text), "--program", program])).code).toBe(0);
  const greet = put("greet.js", examplesIn("docs/programs.md", "js")[0]);
  expect((await cli(["play", greet], "Ada\n")).stdout).toBe("Name: Hello, Ada!\n");
});

test("every link in the manual leads to a file", () => {
  const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
  const links = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [...readFileSync(page, "utf8").matchAll(/\]\(([\w./-]+)/g)].map(([, path]) =>
        join(dirname(page), path),
      ),
    );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

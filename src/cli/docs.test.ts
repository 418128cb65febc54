// Runs the manual's examples, each page in a project of its own that has the package installed.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { examplesIn, followPage, linkedProject } from "../../scripts/manual.mjs";
import { tool } from "../../scripts/tools.mjs";
import { formatTranscript, parseTranscript } from "../index.js";
import { cli, folder, put } from "./cli.fixture.js";

// The pages that compile are in docs.slow.test.ts, and course.md is in scripts/try-course.mjs.
for (const page of ["programs", "testing"]) {
  test.runIf(tool("python"))(`the commands of docs/${page}.md`, () => {
    followPage(`docs/${page}.md`, linkedProject(join(folder, page)));
  });
}

test("the reference names every option of every command", async () => {
  const reference = readFileSync("docs/cli.md", "utf8");
  const commands = [
    ...(await cli(["--help"])).stdout.matchAll(/^ {2}(?!help|sample-run)([a-z]+) /gm),
  ];
  const helps = await Promise.all(commands.map(([, name]) => cli([name, "--help"])));
  const options = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})-[-\w]+/gm));
  const names = [...commands.map(([, name]) => `\`${name} `), ...options];
  expect([
    names.length > 40,
    names.filter((name) => name !== "-h" && !reference.includes(name)),
  ]).toEqual([true, []]);
});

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
      [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([\w./-]+)/g)].map(([, path]) =>
        join(dirname(page), path),
      ),
    );
  expect(links.length).toBeGreaterThan(10);
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
});

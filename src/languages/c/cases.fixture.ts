// Reads fixtures/cases.c and cases.cpp, and judges a build of them beside gcc's or g++'s.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runThrough } from "../../core/run/run.js";
import { withStrayBytes } from "../../core/text/output.js";
import { compileWasi } from "../wasi/module.js";
import { wasiProgram } from "../wasi/program.js";

export const pathOf = (file) => resolve("src/languages/c/fixtures", file);

export function casesIn(file) {
  const lines = readFileSync(pathOf(file), "utf8").split("\n");
  return lines.flatMap((text, index) => {
    const [, name, typed] = /^CASE\((\w+), (".*?")\)/.exec(text) ?? [];
    if (!name) return [];
    const [, kind = "equal", comment = ""] = /\/\/ (unsure|fails): (.*)/.exec(text) ?? [];
    const [words, ...marks] = comment.split(", ");
    const helper = marks.find((mark) => mark.startsWith("in "));
    const line = 1 + (helper ? lines.findIndex((each) => each.endsWith(`// ${helper}`)) : index);
    const inputs = typed === '""' ? [] : JSON.parse(typed).split("\n");
    return { name, inputs, kind, words, line, needsTrace: marks.includes("traced") };
  });
}

/** Gives a function that runs a case as Linux does. */
export function buildNatively(file, folder) {
  const program = join(folder, `${file}.out`);
  execFileSync(file.endsWith(".c") ? "gcc" : "g++", ["-w", pathOf(file), "-o", program, "-lm"]);
  return ({ name, inputs }) => {
    // Without a buffer, a crash loses no output.
    const { stdout, stderr, status } = spawnSync("stdbuf", ["-o0", program, name], {
      cwd: mkdtempSync(join(folder, "run-")),
      input: inputs.map((line) => `${line}\n`).join(""),
      timeout: 20_000,
      env: { PATH: process.env.PATH, TZ: "UTC" },
    });
    return { stdout: withStrayBytes(stdout), stderr: String(stderr), ending: status ?? "crash" };
  };
}

/** Gives a function that runs a case of this build, as an autograder does. */
export async function runnerOf(built) {
  const program = wasiProgram(await compileWasi(built.bytes));
  return async ({ name, inputs, line }) => {
    const seen = { stdout: "", stderr: "" };
    const doubts = built.differences.filter((each) =>
      new RegExp(`cases\\.c(pp)?:${line}: `).test(each),
    );
    const { failure, transcript } = await runThrough(program, {
      argv: `./cases ${name}`,
      inputs: [...inputs, null],
      piped: true,
      onOutput(text, stream = "stdout") {
        seen[stream] += text;
      },
      onNews: (news) => news.difference && doubts.push(news.difference),
    });
    return { ...seen, ending: failure ? "crash" : transcript.ending, failure, doubts };
  };
}

// A first year of Python, on the Machine and on the computer's own python3.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { remoteProgram } from "../../core/run/remote.js";
import { runThrough } from "../../core/run/run.js";
import { withStrayBytes } from "../../core/text/output.js";

const ARGUMENTS = ["hi", "-n", "3"];
const cases = readFileSync(new URL("fixtures/syllabus.txt", import.meta.url), "utf8")
  .split(/^### /m)
  .slice(1)
  .map((text, index) => {
    const [name, ...lines] = text.split("\n");
    const inputs = lines.filter((line) => line.startsWith("<<<")).map((line) => line.slice(4));
    const code = lines.slice(inputs.length).join("\n");
    return { name, inputs, code, index, mark: /\((\w+)\)$/.exec(name)?.[1] };
  });

// One program for all, since each costs a start.
const main = `import traceback, tokenize, ast\ncase = input()\n${cases.map(({ index }) => `if case == "${index}": import case${index}\n`).join("")}`;
const sources = [["main.py", main], ...cases.map(({ index, code }) => [`case${index}.py`, code])];
const files = new Map(sources.map(([path, code]) => [path, Buffer.from(code)]));
// The main thread of Node 20 has less stack than any browser's worker.
const program = remoteProgram(
  { kind: "script", language: "python", main: "main.py", files, isTraced: true },
  (listener) => new Worker("./dist/worker.js").on("message", listener),
);

/** Only the kind of an uncaught error, since each version of Python has its own words. */
const kindOf = (message) => /(\w+)(?::|$)/.exec(message)?.[1];

function onLinux({ code, inputs }) {
  const cwd = mkdtempSync(join(tmpdir(), "python-"));
  const input = inputs.map((line) => `${line}\n`).join("");
  const env = { ...process.env, TZ: "UTC", LC_ALL: "C.UTF-8" };
  const ran = spawnSync(tool("python"), ["-c", code, ...ARGUMENTS], { cwd, input, env });
  rmSync(cwd, { recursive: true });
  const stderr = String(ran.stderr).trim();
  const error =
    /^Traceback/m.test(stderr) && ran.status ? kindOf(stderr.split("\n").at(-1)) : undefined;
  return { stdout: withStrayBytes(ran.stdout), code: ran.status, error };
}

test.runIf(tool("python")).each(cases)("$name", async (each) => {
  const seen = { stdout: "", error: undefined };
  const differences = [];
  const run = await runThrough(program, {
    inputs: [String(each.index), ...each.inputs, null],
    argv: `main.py ${ARGUMENTS.join(" ")}`,
    piped: true,
    onOutput(text, stream) {
      if (!stream) seen.stdout += text;
    },
    onNews({ difference, uncaught }) {
      if (difference) differences.push(difference);
      if (uncaught) seen.error = kindOf(uncaught.message);
    },
  });
  expect(run.failure).toBeUndefined();
  expect(differences).toHaveLength(each.mark === "unsure" ? 1 : 0);
  const here = { ...seen, code: run.transcript.ending };
  if (each.mark === "differs") expect(here).not.toEqual(onLinux(each));
  else if (!each.mark) expect(here).toEqual(onLinux(each));
});

test("the manual has the counts", () => {
  const count = (wanted) => cases.filter(({ mark }) => mark === wanted).length;
  expect(readFileSync("docs/python.md", "utf8").replace(/\s+/g, " ")).toContain(
    `Of ${cases.length} small programs, ${count()} do just what \`python3\` does, ${count("unsure")} are unsure and say why, and ${count("differs")} differ`,
  );
});

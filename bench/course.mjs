// A whole course: what `build` and `check` cost with nothing changed, and how soon `serve` shows a save.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, folder, interleaved, median, row, run, timed } from "./harness.mjs";

const SAMPLES_EACH = 5;

const solutionOf = (factor, word = "That makes") =>
  `number = int(input("Number: "))\nprint("${word}", number * ${factor})\n`;

/** Writes a course of Python assignments, with each sample also as a transcript. */
function writeCourse(name, count) {
  const root = join(folder, name);
  // A solution may not lie where the site publishes it.
  mkdirSync(join(root, "_s"), { recursive: true });
  const put = (file, text) => writeFileSync(join(root, file), text);
  const assignments = Array.from({ length: count }, (_, index) => {
    const own = `a${index + 2}`;
    const runs = Array.from({ length: SAMPLES_EACH }, (_, n) => [n + 1, (n + 1) * (index + 2)]);
    const blocks = runs.map(([typed, made]) => `Number: ${typed}\nThat makes ${made}\n`);
    const page = blocks.map((block) => `Here is a run:\n\n\`\`\`\n${block}\`\`\`\n`).join("\n");
    put(`${own}.md`, `# ${own}\n\n\`\`\`python\nimport math\n\`\`\`\n\n${page}`);
    put(`_s/${own}.py`, solutionOf(index + 2));
    for (const [n, block] of blocks.entries())
      put(`${own}-${n}.txt`, block.replace(/\d+/, "[[$&]]"));
    return own;
  });
  const keys = assignments.map(
    (own) => `  ${own}:\n    pages: ${own}.md\n    source: _s/${own}.py\n`,
  );
  put("sample-run.yaml", `out: out\nassignments:\n${keys.join("")}`);
  const cli = (...args) =>
    run("sh", ["-c", `cd ${name} && exec "$@"`, "sh", process.execPath, CLI, ...args]);
  return { root, assignments, put, cli };
}

export async function course() {
  const { assignments, cli } = writeCourse("course", 30);
  const size = `${assignments.length} assignments and ${assignments.length * SAMPLES_EACH} samples`;
  cli("build");
  const [build, start] = await interleaved(
    5,
    () => timed(() => cli("build")),
    () => timed(() => run(process.execPath, ["-e", ""])),
  );
  row(`Build ${size}, unchanged`, build, "Node's start and 1 s", start + 1000, "ms", 1);
  const asTranscripts = () => {
    for (const own of assignments) cli("check", `${own}-*.txt`, "--program", `_s/${own}.py`);
  };
  const [check, transcripts] = await interleaved(
    3,
    () => timed(() => cli("check")),
    () => timed(asTranscripts),
  );
  row(`Check ${size}`, check, "as transcripts, a command for each program", transcripts, "ms", 1.2);
}

export async function preview(browser) {
  const { root, put } = writeCourse("preview", 1);
  const server = spawn(process.execPath, [CLI, "serve", "--port", "0"], { cwd: root });
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    const page = await browser.newPage();
    await page.goto(url);
    await page.getByText(`${SAMPLES_EACH} passed`).waitFor({ timeout: 120_000 });
    await page
      .locator("sample-run")
      .first()
      .evaluate((element) => element.start(["7"]));
    const shows = (text) =>
      page.waitForFunction(
        (text) => document.querySelector("sample-run").transcript.output.includes(text),
        text,
        { timeout: 120_000 },
      );
    await shows("That makes 14");
    const times = [];
    for (const word of ["One", "Two", "Three", "Four", "Five"]) {
      times.push(
        await timed(() => {
          put("_s/a2.py", solutionOf(2, word));
          return shows(`${word} 14`);
        }),
      );
      await page.getByText(`${SAMPLES_EACH} failed`).waitFor({ timeout: 120_000 });
    }
    row(
      "From saving a Python solution to its new output",
      median(times),
      "the limit",
      1000,
      "ms",
      1,
    );
  } finally {
    server.kill();
  }
}

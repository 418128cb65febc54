// Planted faults that suggested tests catch, beside the sample alone and as many random inputs.
// An assignment is a solution, the sample's typed lines in NAME.in, and perhaps data in NAME.txt.

import { execFile } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, extname, join } from "node:path";
import pMap from "p-map";
import { CLI, cli, folder, put, run, timed } from "./harness.mjs";
import { mutantsOf } from "./mutants.mjs";

const MOST_MUTANTS = 40;
const RUN_LIMIT_MS = 2000;
const SUGGEST_LIMIT_S = 30;
const DRAWS_FOR_EACH_INPUT = 20;

/** Gives numbers from 0 up to 1, the same ones each time. */
function seededRandom() {
  let state = 20240229;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** The code is null for a command that was killed. */
function execute([command, ...args], options, input = "") {
  return new Promise((resolve) => {
    const child = execFile(
      command,
      args,
      { killSignal: "SIGKILL", ...options },
      (error, stdout, stderr) => resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
    // A program may end before it has read everything.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** For each extension: the command that compiles a file, and the one that runs it with a fixed seed. */
function realTools() {
  const python = run("python3", ["-c", "import sys; print(sys.executable)"]).trim();
  const header = join(folder, put("seed.h", "#include <stdlib.h>\n#define srand(seed) srand(1)\n"));
  const preload = join(folder, put("seed.cjs", `Math.random = (${seededRandom})();`));
  const load = (file) => `compile(open(${JSON.stringify(file)}).read(), "main", "exec")`;
  return {
    ".c": (file) => ({
      compile: ["gcc", "-w", "-include", header, file, "-o", `${file}.out`],
      start: [`${file}.out`],
    }),
    ".py": (file) => ({
      compile: [python, "-SIc", load(file)],
      start: [python, "-SIc", `import random; random.seed(1); exec(${load(file)})`],
    }),
    ".mjs": (file) => ({
      compile: [process.execPath, "--check", file],
      start: [process.execPath, "--require", preload, file],
    }),
  };
}

/** Gives a function from an input to all that the program does with it, or none if it does not compile. */
async function programOf(source, { file, data }, tools) {
  const home = mkdtempSync(join(folder, "program-"));
  writeFileSync(join(home, file), source);
  const { compile, start } = tools[extname(file)](join(home, file));
  if ((await execute(compile)).code !== 0) return undefined;
  return async (input) => {
    const cwd = mkdtempSync(join(home, "run-"));
    if (data) writeFileSync(join(cwd, data.name), data.text);
    const { code, stdout } = await execute(start, { cwd, timeout: RUN_LIMIT_MS }, input);
    const files = readdirSync(cwd)
      .sort()
      .map((name) => [name, readFileSync(join(cwd, name), "utf8")]);
    rmSync(cwd, { recursive: true });
    return { code, stdout, files };
  };
}

function assignmentsOf(set) {
  const home = join("bench", "assignments", set);
  const read = (name) => readFileSync(join(home, name), "utf8");
  return readdirSync(home)
    .filter((file) => ![".in", ".txt"].includes(extname(file)))
    .sort()
    .map((file) => {
      const name = basename(file, extname(file));
      const data = existsSync(join(home, `${name}.txt`)) && {
        name: `${name}.txt`,
        text: read(`${name}.txt`),
      };
      return { name, file, data, source: read(file), sample: read(`${name}.in`) };
    });
}

/** Makes a course of the assignment, and gives the inputs that `suggest` saves and its time. */
async function suggestionsFor({ name, file, data, source, sample }, written) {
  const cwd = mkdtempSync(join(folder, `suggest-${name}-`));
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  const sampleRun = async (...args) => {
    const { code, stdout, stderr } = await execute([process.execPath, CLI, ...args], { cwd });
    if (code !== 0) throw new Error(`${args[0]} failed for ${file}: ${stderr}${stdout}`);
  };
  for (const part of ["_solution", "samples"]) mkdirSync(join(cwd, part));
  write(`_solution/${file}`, source);
  if (data) write(data.name, data.text);
  write("samples/sample.txt", `[[:seed 1]]\n${sample.replace(/(.*)\n/g, "[[$1]]\n")}`);
  const writeCourse = (more) => {
    const keys = {
      source: `_solution/${file}`,
      samples: "samples",
      writes: written,
      ...(data && { files: data.name }),
      ...more,
    };
    write("sample-run.yaml", JSON.stringify({ out: "site/run", assignments: { [name]: keys } }));
  };
  writeCourse();
  await sampleRun("check", "--only", name, "--update");
  writeCourse({ hidden: "_hidden" });
  const time = await timed(() => sampleRun("suggest", "--only", name, "--write"));
  const hidden = join(cwd, "_hidden");
  const saved = existsSync(hidden) ? readdirSync(hidden).sort() : [];
  const inputs = saved.map((test) => cli("convert", join(hidden, test), "--to", "stdin"));
  return { inputs, seconds: time / 1000 };
}

/** Each word gets a random one of its type: digits up to one longer, 1 to 10 letters, the same punctuation. */
function randomInputLike(sample, random) {
  const below = (limit) => Math.floor(random() * limit);
  const letter = () => String.fromCharCode(97 + below(26));
  return sample.replace(/(\d+)(\.\d+)?|[a-z]+/gi, (_, whole, fraction) => {
    if (!whole) return Array.from({ length: 1 + below(10) }, letter).join("");
    const limit = 10 ** (1 + below(whole.length + 1));
    return fraction ? (random() * limit).toFixed(fraction.length - 1) : below(limit);
  });
}

/** As with suggested tests, an input counts only if the solution ends well on it. */
async function randomTests(count, sample, testOf) {
  const random = seededRandom();
  const tests = [];
  for (let draws = 0; tests.length < count; draws++) {
    if (draws > count * DRAWS_FOR_EACH_INPUT) throw new Error(`too few inputs like ${sample}`);
    const test = await testOf(randomInputLike(sample, random));
    if (test.expected.code === 0) tests.push(test);
  }
  return tests;
}

function evenlyChosen(all, most) {
  const count = Math.min(all.length, most);
  return Array.from({ length: count }, (_, index) => all[Math.floor((index * all.length) / count)]);
}

async function isCaught(program, tests) {
  for (const { input, expected } of tests) {
    if (JSON.stringify(await program(input)) !== JSON.stringify(expected)) return true;
  }
  return false;
}

async function measure(assignment, tools) {
  const solution = await programOf(assignment.source, assignment, tools);
  if (!solution) throw new Error(`${assignment.file} does not compile`);
  const testOf = async (input) => ({ input, expected: await solution(input) });
  const sample = await testOf(assignment.sample);
  if (sample.expected.code !== 0) throw new Error(`${assignment.file} fails on its sample`);
  const written = sample.expected.files
    .map(([name]) => name)
    .filter((name) => name !== assignment.data?.name);
  const { inputs, seconds } = await suggestionsFor(assignment, written);
  const suggested = await pMap(inputs, testOf, { concurrency: 2 });
  const random = await randomTests(inputs.length, assignment.sample, testOf);
  const judge = async (source) => {
    const program = await programOf(source, assignment, tools);
    if (!program) return [];
    const bySample = await isCaught(program, [sample]);
    const byRandom = bySample || (await isCaught(program, random));
    const bySuggested = bySample || (await isCaught(program, suggested));
    return [{ source, bySample, byRandom, bySuggested }];
  };
  const chosen = evenlyChosen(mutantsOf(assignment.source), MOST_MUTANTS);
  const mutants = (await pMap(chosen, judge, { concurrency: 2 })).flat();
  return { mutants, tests: inputs.length, seconds };
}

function printRow(title, { mutants, tests, seconds }) {
  const shares = ["bySample", "byRandom", "bySuggested"].map((by) => {
    const caught = mutants.filter((mutant) => mutant[by]).length;
    return `${caught} (${Math.round((100 * caught) / mutants.length)}%)`;
  });
  const time = `${seconds.toFixed(1)} s of ${SUGGEST_LIMIT_S}, ${seconds < SUGGEST_LIMIT_S ? "met" : "MISSED"}`;
  console.log(`| ${[title, mutants.length, tests, ...shares, time].join(" | ")} |`);
}

function printMissed({ file, source }, mutants) {
  const original = source.split("\n");
  for (const mutant of mutants.filter(({ bySuggested }) => !bySuggested)) {
    const lines = mutant.source.split("\n");
    const changed = lines.findIndex((line, index) => line !== original[index]);
    console.log(`  missed ${file}:${changed + 1}: ${lines[changed].trim()}`);
  }
}

async function report(set, showMissed) {
  const tools = realTools();
  const total = { mutants: [], tests: 0, seconds: 0 };
  console.log(
    "\n| Assignment | Faults | Tests added | Sample alone | With random inputs | With suggested tests | Time of `suggest` |",
  );
  console.log(`|${" --- |".repeat(7)}`);
  for (const assignment of assignmentsOf(set)) {
    const result = await measure(assignment, tools);
    printRow(assignment.file, result);
    if (showMissed) printMissed(assignment, result.mutants);
    total.mutants.push(...result.mutants);
    total.tests += result.tests;
    total.seconds = Math.max(total.seconds, result.seconds);
  }
  printRow(`All of the ${set} set, with the longest time`, total);
}

/** Never shows what it missed, so that nothing is tuned to this set. */
export const suggest = () => report("reported", false);

export const suggestTuning = () => report("tuning", "SHOW_MISSED" in process.env);

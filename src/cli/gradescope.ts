// `gradescope`: a zip with the two scripts, this package, and a course of one assignment.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { type Zippable, zipSync } from "fflate";
import { stringify } from "yaml";
import { checkSamples } from "../check/check.js";
import { messageOf } from "../core/text/errors.js";
import { formatTranscript } from "../core/transcript/text.js";
import { type Assignment, type Course, pathFrom, readGiven } from "../course/assignment.js";
import { buildScriptOf, placed, sourceFolder } from "../course/marking/native.js";
import { PACKAGES, runScript, setupScript } from "../course/marking/scripts.js";
import { gradedSamples } from "../course/marking/submission.js";
import { solutionOf } from "../course/solution.js";
import { isWrong } from "../course/work.js";
import type { Sample } from "../judge/sample.js";
import { FLAGS, type Flags } from "../judge/text/flags.js";
import type { Files } from "../languages/machine/folder.js";
import { isWithin, realPathOf, writeAtomically } from "../node/files.js";
import { peerFolder } from "../node/peers.js";
import { consoleLog } from "./log.js";
import { warn } from "./warn.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
/** What the command line needs of it, and the licences. */
const NEEDED = ["package.json", "LICENSE", "licenses", "include", "dist"];
/** A zip keeps a Unix file's mode in the upper half of its attributes. */
const EXECUTABLE = { os: 3, attrs: 0o100755 * 2 ** 16 };
/** Commands that Gradescope's image has, or setup.sh brings. */
const PRESENT = /^(?:node|sh|bash)$|\//;

export async function gradescope(
  course: Course,
  assignment: Assignment,
  output: string,
): Promise<void> {
  if (isWithin(realPathOf(course.out), realPathOf(output)))
    throw new Error(`${output} holds the hidden samples, so it must not lie in ${course.out}`);
  if (!/\.zip$/i.test(output)) throw new Error(`${output}: its name must end in .zip`);
  const { title, shown, hidden } = await gradedSamples(course, assignment);
  const zip: Zippable = {};
  const add = (folder: string, files: Iterable<readonly [string, Uint8Array]>): void => {
    for (const [name, bytes] of files) zip[`${folder}/${name}`] = bytes;
  };
  add("course", courseOf(assignment, title, shown, hidden));
  add(
    "node_modules/sample-run",
    NEEDED.flatMap((name) => filesIn(PACKAGE, name)),
  );
  const download = assignment.language?.download;
  if (download)
    add(`node_modules/${download.peer}`, filesIn(peerFolder(download.peer, download.purpose), "."));

  const commands = [...new Set([assignment.build?.[0] ?? [], assignment.run?.[0] ?? []].flat())];
  const known = commands.filter((name) => Object.hasOwn(PACKAGES, name));
  zip["setup.sh"] = [Buffer.from(setupScript(known)), EXECUTABLE];
  zip.run_autograder = [Buffer.from(runScript(assignment.name)), EXECUTABLE];
  // The quickest level: a compiler is 100 MB, and the best one would save a tenth of the zip.
  writeAtomically(output, zipSync(zip, { level: 1 }));
  for (const name of commands.filter((name) => !known.includes(name) && !PRESENT.test(name)))
    warn(`setup.sh does not install ${name}; add a line for that at its end`);
  if (assignment.source[0]) await warnOfUnfair(assignment, [...shown, ...hidden]);
  console.log(
    `Wrote ${output}: ${shown.length} public and ${hidden.length} hidden tests, one point each`,
  );
  if (hidden[0]) console.log("It holds the hidden samples, so keep it off your site.");
}

/** A test that the solution fails would fail every right submission. */
async function warnOfUnfair(assignment: Assignment, samples: Sample[]): Promise<void> {
  const log = consoleLog();
  try {
    const solution = await solutionOf(assignment, log);
    const results = await checkSamples(samples, await solution.open(), assignment.flags);
    for (const { file, name } of results.filter(isWrong))
      log.warn(`your solution fails ${name} (${file}); run sample-run check before you upload`);
  } catch (error) {
    log.warn(`your solution was not tried on the tests: ${messageOf(error)}`);
  }
  log.progress("");
}

function filesIn(root: string, path: string): (readonly [string, Uint8Array])[] {
  if (/^dist\/(?:web|types)$/.test(path)) return [];
  const full = join(root, path);
  if (!statSync(full).isDirectory()) return [[path, readFileSync(full)]];
  return readdirSync(full).flatMap((name) => filesIn(root, posix.join(path, name)));
}

/** The assignment as a course of its own, whose samples are transcripts and whose solution is absent. */
function courseOf(assignment: Assignment, title: string, shown: Sample[], hidden: Sample[]): Files {
  const { name, root, language, provide, files, build, run, flags } = assignment;
  const all = new Map<string, Uint8Array>();
  const put = (folder: string, files: Files): string[] => {
    for (const [name, bytes] of files) all.set(posix.join(folder, name), bytes);
    return files.size > 0 ? [folder] : [];
  };
  // A transcript's name is that of its test. Each has a folder, since two may have the same.
  const transcripts = (folder: string, samples: Sample[]): string[] =>
    samples.map(({ name, transcript }, index) => {
      const path = `${folder}/${index + 1}/${name}.txt`;
      all.set(path, Buffer.from(formatTranscript(transcript)));
      return path;
    });
  // A command may name a provided file by its path, so there it keeps that.
  const isKept = !!run && provide.every(({ path }) => isWithin(root, path));
  const provided = isKept
    ? provide.flatMap((given) => put("", placed(given, root)).map(() => pathFrom(root, given.path)))
    : put("_provide", readGiven(provide));
  put("", buildScriptOf(assignment));
  const line = (words?: readonly string[]): string | undefined =>
    words?.map((word) => (word.includes('"') ? `'${word}'` : `"${word}"`)).join(" ");
  const settings = {
    title,
    // No such file is there. Its name tells the language, and where a student's files belong.
    source: posix.join(sourceFolder(assignment), `absent${language?.sources?.endings[0] ?? ""}`),
    provide: provided,
    files: put("_files", readGiven(files)),
    build: line(build),
    run: line(run),
    samples: transcripts("_samples", shown),
    hidden: transcripts("_hidden", hidden),
    flags: Object.entries(FLAGS).flatMap(([key, { letter }]) =>
      flags[key as keyof Flags] ? letter : [],
    ),
  };
  const given = Object.entries(settings).filter(([, value]) => value?.length);
  const text = stringify({ out: "_out", assignments: { [name]: Object.fromEntries(given) } });
  return all.set("sample-run.yaml", Buffer.from(text));
}

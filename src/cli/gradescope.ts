// `gradescope`: a zip with the two scripts, this package, and an assignment's MarkScheme.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { type Zippable, zipSync } from "fflate";
import { runSuite } from "../check/suite.js";
import { messageOf } from "../core/text/errors.js";
import type { Assignment, Course } from "../course/assignment.js";
import { formatScheme, schemeOf } from "../course/marking/scheme.js";
import { PACKAGES, runScript, setupScript } from "../course/marking/scripts.js";
import { solutionOf } from "../course/solution.js";
import { isWrong } from "../judge/result.js";
import type { Sample } from "../judge/sample.js";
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
  const scheme = await schemeOf(course, assignment);
  const { shown, hidden } = scheme;
  const zip: Zippable = {};
  const add = (folder: string, files: Iterable<readonly [string, Uint8Array]>): void => {
    for (const [name, bytes] of files) zip[`${folder}/${name}`] = bytes;
  };
  zip["scheme.json"] = Buffer.from(formatScheme(scheme));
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
  zip.run_autograder = [Buffer.from(runScript()), EXECUTABLE];
  // The quickest level: a compiler is 100 MB, and the best one would save a tenth of the zip.
  writeAtomically(output, zipSync(zip, { level: 1 }));
  for (const name of commands.filter((name) => !known.includes(name) && !PRESENT.test(name)))
    warn(`setup.sh does not install ${name}; add a line for that at its end`);
  if (assignment.source[0]) await warnOfUnfair(course, assignment, [...shown, ...hidden]);
  console.log(
    `Wrote ${output}: ${shown.length} public and ${hidden.length} hidden tests, one point each`,
  );
  if (hidden[0]) console.log("It holds the hidden samples, so keep it off your site.");
}

/** A test that the solution fails would fail every right submission. */
async function warnOfUnfair(
  course: Course,
  assignment: Assignment,
  samples: Sample[],
): Promise<void> {
  const log = consoleLog();
  try {
    const { open } = await solutionOf(course, assignment, log);
    const results = await runSuite({ samples, open, flags: assignment.flags });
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

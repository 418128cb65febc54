// `gradescope`: a zip with the two scripts, this package, and an assignment's MarkScheme.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { type Zippable, zipSync } from "fflate";
import { openMarker } from "../course/marking/open.js";
import { formatScheme } from "../course/marking/scheme.js";
import { runScript, setupScript, toolsToInstall } from "../course/marking/scripts.js";
import { requireUnpublished } from "../course/secrets.js";
import { writeAtomically } from "../node/files.js";
import { markedAssignment, type PickOptions } from "./marking.js";
import { warn } from "./warn.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
/** What the command line needs of it, and the licences. */
const NEEDED = ["package.json", "LICENSE", "dist", "dist/web/sample-run-licenses.txt"];
/** A zip keeps a Unix file's mode in the upper half of its attributes. */
const EXECUTABLE = { os: 3, attrs: 0o100755 * 2 ** 16 };

export async function gradescope(options: PickOptions & { output: string }): Promise<void> {
  const { output } = options;
  const [course, assignment] = markedAssignment(options);
  requireUnpublished(course, output, "an autograder, with the hidden samples");
  if (!/\.zip$/i.test(output)) throw new Error(`${output}: its name must end in .zip`);
  // Only the solution is run here, and that needs no box.
  const { scheme } = await openMarker(course, assignment, { trust: true });
  const { known, unknown } = await toolsToInstall(scheme, course.root);
  const zip: Zippable = {
    "scheme.json": Buffer.from(formatScheme(scheme)),
    "setup.sh": [Buffer.from(setupScript(known)), EXECUTABLE],
    run_autograder: [Buffer.from(runScript()), EXECUTABLE],
  };
  for (const [name, bytes] of NEEDED.flatMap((name) => filesIn(PACKAGE, name)))
    zip[`node_modules/sample-run/${name}`] = bytes;
  writeAtomically(output, zipSync(zip));
  for (const name of unknown)
    warn(`setup.sh does not install ${name}; add a line for that at its end`);
  const hidden = scheme.tests.filter(({ isHidden }) => isHidden).length;
  const points = scheme.tests.reduce((sum, test) => sum + test.points, 0);
  console.log(
    `Wrote ${output}: ${scheme.tests.length - hidden} public and ${hidden} hidden tests, ${points} points`,
  );
}

function filesIn(root: string, path: string): (readonly [string, Uint8Array])[] {
  if (/^dist\/(?:web|types)$/.test(path)) return [];
  const full = join(root, path);
  if (!statSync(full).isDirectory()) return [[path, readFileSync(full)]];
  return readdirSync(full).flatMap((name) => filesIn(root, posix.join(path, name)));
}

// `suggest`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { inert } from "../core/text/controls.js";
import { formatTranscript } from "../core/transcript/text.js";
import type { Assignment, Course } from "../course/assignment.js";
import { AssignmentWork } from "../course/assignment-work.js";
import { exploreSolution } from "../course/explore/open.js";
import { budgetFor, fromClass, fromSamples, type Suggestion } from "../course/explore/suggest.js";
import { openClass } from "../course/grading/students.js";
import { ownGroupOf } from "../course/groups.js";
import { Lock } from "../course/lock.js";
import { type MarkingOptions, openMarker } from "../course/marking/open.js";
import { solutionNames } from "../course/names.js";
import { requireUnpublished } from "../course/secrets.js";
import { solutionOf } from "../course/solution.js";
import { survey } from "../course/survey.js";
import { countedFiles } from "../course/writes.js";
import { isWrong } from "../judge/result.js";
import { isReadable } from "../judge/sample.js";
import { writeAtomically } from "../node/files.js";
import { readSamples } from "../samples/read.js";
import { consoleLog } from "./log.js";
import { markedAssignment, type PickOptions } from "./marking.js";

type SuggestOptions = MarkingOptions & PickOptions & { write?: boolean };

/** Of the students that a run catches. */
const MAX_NAMED = 5;

export async function suggest(
  classPath: string | undefined,
  options: SuggestOptions,
): Promise<void> {
  const [course, assignment] = markedAssignment(options, "hidden");
  const nextFile = options.write ? namer(course, assignment) : undefined;
  const log = consoleLog(true);
  const solution = await solutionOf(course, assignment, log, options.timeout);
  const handedIn =
    classPath === undefined ? undefined : await openClass(classPath, solutionNames(assignment));
  try {
    const known = await survey(course, assignment, new Lock(course));
    const work = await AssignmentWork.begin(known, solution, log);
    work.requireSamples();
    const hidden = await readSamples(
      assignment.hidden.filter((file) => !ownGroupOf(assignment, file)),
    );
    const wrong = (await work.run(hidden)).find(isWrong);
    if (wrong)
      throw new Error(`first mend ${wrong.name}, which the solution fails: ${wrong.message}`);
    const samples = [...work.suite.samples, ...hidden].filter(isReadable);
    const counted = countedFiles(assignment, samples);
    const budget = budgetFor(assignment);
    const onProgress = (runs: number): void =>
      log.progress(`Running the solution, run ${runs} of about ${budget.total}`);
    const exploration = await exploreSolution({
      assignment,
      solution,
      samples,
      budget,
      onProgress,
    });

    let suggestions: readonly Suggestion[];
    let summary = "";
    if (handedIn && classPath) {
      const marking = { ...options, privateFolders: [classPath] };
      const marker = await openMarker(course, assignment, marking);
      const found = await fromClass(
        exploration,
        counted,
        handedIn,
        { assignment, marker, options: marking },
        (done) => log.progress(`Tried ${done} of ${handedIn.students.length} students`),
      );
      const caught = new Set(found.suggestions.flatMap((each) => each.caught ?? [])).size;
      suggestions = found.suggestions;
      summary = `Programs that pass every test: ${found.passing}. Of those, unlike the solution: ${found.differing}. Caught by these runs: ${caught}.\n`;
    } else suggestions = await fromSamples(exploration, counted);

    for (const fault of exploration.explorer.faults.values()) log.warn(fault);
    log.progress("");
    for (const [index, each] of suggestions.entries()) show(each, index, nextFile?.());
    console.log(summary + closingOf(suggestions.length, exploration.explorer.runs, !!nextFile));
  } finally {
    handedIn?.close();
    solution.discard?.();
  }
}

/** Saves it too, if there is a `file`. */
function show(
  { transcript, why, caught }: Suggestion,
  index: number,
  file: string | undefined,
): void {
  const text = formatTranscript(transcript);
  if (file) writeAtomically(file, text, { was: null });
  const names =
    caught && [...caught.slice(0, MAX_NAMED), ...(caught[MAX_NAMED] ? ["…"] : [])].join(", ");
  const count = caught
    ? `catches ${caught.length} ${caught[1] ? "students" : "student"} (${names}): `
    : "";
  console.log(inert(`${index + 1}. ${count}${why}${file ? ` (${file})` : ""}`));
  console.log(text.replace(/.+/g, (line) => `   ${inert(line)}`));
}

function closingOf(count: number, runs: number, isSaved: boolean): string {
  if (count === 0) return `Nothing to suggest, after ${runs} runs of the solution.`;
  return isSaved
    ? `Saved ${count} as hidden samples. Delete any that the assignment does not ask for.`
    : `Picked ${count} of ${runs} runs. None counts until --write saves them; a run may be outside the assignment.`;
}

/** Gives a function that gives the next free name in the first folder of `hidden`. */
function namer(course: Course, { name, hiddenFolder }: Assignment): () => string {
  if (!hiddenFolder)
    throw new Error(
      `${name}: --write needs a folder under hidden, as in "hidden: _hidden/${name}"`,
    );
  const fileOf = (count: number): string =>
    join(hiddenFolder, `suggested-${String(count).padStart(2, "0")}.txt`);
  requireUnpublished(course, fileOf(1), "a hidden sample");
  let count = 0;
  return () => {
    while (existsSync(fileOf(++count)));
    return fileOf(count);
  };
}

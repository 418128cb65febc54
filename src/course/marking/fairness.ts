// A fault of the course is never the student's. So the solution is marked first, with the same tools.

import { posix } from "node:path";
import { listed } from "../../judge/decide/doubts.js";
import { writtenNames } from "../../judge/outcome.js";
import type { Files } from "../../languages/machine/folder.js";
import { gatherProject } from "../../node/build.js";
import { cached } from "../../node/cache.js";
import { readFile } from "../../node/files.js";
import { fingerprintOf } from "../../node/fingerprint.js";
import { type Assignment, pathFrom } from "../assignment.js";
import { solutionFolder } from "../names.js";
import { countedFiles, withWrites } from "../writes.js";
import { type Mark, Marker, type MarkOptions } from "./marker.js";
import type { Runner } from "./runner.js";
import type { MarkedTest, MarkScheme } from "./scheme.js";

type Learnt = Pick<MarkedTest, "withStderr" | "otherSeed" | "transcript">;

/** Gives the scheme with what the solution's runs have shown. Rejects unless it passes every test. */
export async function proven(
  scheme: MarkScheme,
  assignment: Assignment,
  runner: Runner,
  options: MarkOptions,
): Promise<MarkScheme> {
  const counted = countedFiles(assignment, scheme.tests);
  if (!assignment.source[0]) {
    if (!assignment.writes?.[0]) return scheme;
    throw new Error(
      `${assignment.name}: no mark can be given without the solution, which alone shows what the files of writes must hold`,
    );
  }
  const files = await solutionFiles(assignment);
  const mark = async (tests: readonly MarkedTest[]): Promise<readonly Mark[]> => {
    const marker = new Marker({ ...scheme, tests }, runner, {
      ...options,
      explainsHidden: true,
      onMark: undefined,
    });
    return (await marker.mark({ files, tooLarge: [] })).marks;
  };
  const isPassed = ({ result }: Mark): boolean => result.status === "passed";
  const prove = async (): Promise<Learnt[]> => {
    const marks = await mark(scheme.tests);
    const failed = marks.filter((each) => !isPassed(each) && each.run?.stderr?.[0]);
    const again = failed[0]
      ? await mark(failed.map(({ test }) => ({ ...test, withStderr: true })))
      : [];
    const passed = marks.map(
      (first) =>
        [first, again[failed.indexOf(first)]].find((each) => each && isPassed(each)) ??
        unfair(first, assignment),
    );
    requireKnownFiles(assignment, counted, passed);
    return passed.map(({ test, run }) => {
      const { seed } = run?.transcript ?? {};
      return {
        transcript: withWrites(test.transcript, counted, run),
        withStderr: test.withStderr,
        otherSeed: seed === test.transcript.seed ? undefined : seed,
      };
    });
  };
  const { fingerprint } = new Marker(scheme, runner, options);
  const key = fingerprintOf(fingerprint, assignment.writes, ...[...files].flat());
  const learnt = await cached(key, prove);
  return { ...scheme, tests: scheme.tests.map((test, index) => ({ ...test, ...learnt[index] })) };
}

/** It takes the course's word whether a file counts. A guess could give marks for no file at all. */
function requireKnownFiles(
  { name, writes }: Assignment,
  counted: readonly string[],
  marks: readonly Mark[],
): void {
  const written = [...new Set(marks.flatMap(({ run = {} }) => writtenNames(run)))];
  const unshown = writes ? [] : written.filter((file) => !counted.includes(file));
  if (unshown[0])
    throw new Error(
      `${name}: no mark can be given, since the solution writes ${listed(unshown)}, which no sample shows. In the course file, add "writes: ${unshown[0]}" if that file counts, or "writes: []" if it does not`,
    );
  const unwritten = writes?.find((file) => !written.includes(file));
  if (unwritten)
    throw new Error(
      `${name}: writes names ${unwritten}, but the solution writes it in no sample's run`,
    );
}

/** As a student would hand them in. */
async function solutionFiles(assignment: Assignment): Promise<Files> {
  const { root, source, language } = assignment;
  if (language?.sources) return (await gatherProject(source)).project.files;
  const folder = solutionFolder(assignment);
  return new Map(
    source.map((path) => [posix.relative(folder, pathFrom(root, path)), readFile(path)]),
  );
}

function unfair({ test, result }: Mark, { name }: Assignment): never {
  const cause = `${test.name} (${test.file}): ${result.message}`;
  const advice =
    result.status === "error" ? "" : " Mend the solution, or run sample-run check --update";
  throw new Error(
    `${name}: no mark can be given, since the solution itself fails ${cause.replace(/\.?$/, ".")}${advice}`,
  );
}

// A fault of the course is never the student's. So the solution is marked first, with the same tools.

import { posix } from "node:path";
import type { Files } from "../../languages/machine/folder.js";
import { gatherProject } from "../../node/build.js";
import { cached } from "../../node/cache.js";
import { readFile } from "../../node/files.js";
import { fingerprintOf } from "../../node/fingerprint.js";
import { type Assignment, pathFrom } from "../assignment.js";
import { solutionFolder } from "../names.js";
import { type Mark, Marker, type MarkOptions } from "./marker.js";
import type { Runner } from "./runner.js";
import { formatScheme, type MarkedTest, type MarkScheme } from "./scheme.js";

type Learnt = Pick<MarkedTest, "withStderr" | "otherSeed">;

/** Gives the scheme with what the solution's runs have shown. Rejects unless it passes every test. */
export async function proven(
  scheme: MarkScheme,
  assignment: Assignment,
  runner: Runner,
  options: MarkOptions,
): Promise<MarkScheme> {
  if (!assignment.source[0]) return scheme;
  const files = await solutionFiles(assignment);
  const entries = [...files].map(([path, bytes]) => ({
    path,
    size: bytes.length,
    read: () => bytes,
  }));
  const mark = async (tests: readonly MarkedTest[]): Promise<readonly Mark[]> => {
    const marker = new Marker({ ...scheme, tests }, runner, {
      ...options,
      explainsHidden: true,
      onMark: undefined,
    });
    return (await marker.mark(() => entries)).marks;
  };
  const isPassed = ({ result }: Mark): boolean => result.status === "passed";
  const prove = async (): Promise<Learnt[]> => {
    const marks = await mark(scheme.tests);
    const failed = marks.filter((each) => !isPassed(each) && each.run?.stderr?.[0]);
    const again = failed[0]
      ? await mark(failed.map(({ test }) => ({ ...test, withStderr: true })))
      : [];
    return marks.map((first) => {
      const { test, run } =
        [first, again[failed.indexOf(first)]].find((each) => each && isPassed(each)) ??
        unfair(first, assignment);
      const { seed } = run?.transcript ?? {};
      return {
        withStderr: test.withStderr,
        otherSeed: seed === test.transcript.seed ? undefined : seed,
      };
    });
  };
  const flags = Object.entries(options).filter(([name]) => /^(?:ignore|timeout)/.test(name));
  const key = fingerprintOf(
    BUILD,
    formatScheme(scheme),
    runner.fingerprint,
    flags,
    ...[...files].flat(),
  );
  const learnt = await cached(key, prove);
  return { ...scheme, tests: scheme.tests.map((test, index) => ({ ...test, ...learnt[index] })) };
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

// All that marking needs of an assignment, as plain data. An autograder gets just this.

import { basename, delimiter, isAbsolute, join, posix } from "node:path";
import { isInterpreter } from "../../core/transcript/argv.js";
import { stdoutOf } from "../../core/transcript/transcript.js";
import type { Sample, SamplePlace, Unreadable } from "../../judge/sample.js";
import type { Flags } from "../../judge/text/flags.js";
import type { Files } from "../../languages/machine/folder.js";
import { contentOf, isWithin } from "../../node/files.js";
import { readSamples } from "../../samples/read.js";
import { type Assignment, type Course, pathFrom, readGiven } from "../assignment.js";
import { ownGroupOf, type Variant, variantOf } from "../groups.js";
import { Lock } from "../lock.js";
import { solutionFolder, solutionNames } from "../names.js";
import { lostSamples, publicSamples, survey } from "../survey.js";

export interface MarkScheme extends Setup {
  readonly title: string;
  /** The public tests, and then the hidden ones. */
  readonly tests: readonly MarkedTest[];
  readonly flags: Flags;
  /** The id of the solution's language. Undefined where the course file has `run`. */
  readonly language: string | undefined;
  readonly timeout?: number | undefined;
  /** Of the hidden groups that have a driver or data of their own. */
  readonly setups: readonly Setup[];
}

/** What a submission is built with. */
export interface Setup {
  /** The names of the solution's files. */
  readonly names: readonly string[];
  readonly provided: Files;
  readonly data: Files;
  readonly commands?: SchemeCommands | undefined;
}

/** A sample, under the name that students know. */
export interface MarkedTest extends Sample {
  readonly isHidden: boolean;
  readonly points: number;
  /** The index of its Setup among the `setups`, if it has one of its own. */
  readonly setup?: number | undefined;
  /** Set if the solution prints a part of it on stderr, which then counts. */
  readonly withStderr?: boolean | undefined;
  /** A seed with which the solution repeats it under the real tools, if its own is none. */
  readonly otherSeed?: number | undefined;
}

export interface SchemeCommands {
  readonly build: readonly string[] | undefined;
  readonly run: readonly string[];
  /** Where the solution lies, from the course's folder. A student's files take its place. */
  readonly folder: string;
  /** The course's files that the commands may name, by their paths in the course. */
  readonly files: Files;
}

/** It needs the lock, but no solution. Throws for a fault of the course. */
export async function schemeOf(course: Course, assignment: Assignment): Promise<MarkScheme> {
  const { name, run, language, flags, points, timeout } = assignment;
  if (!run && !language?.hasTools)
    throw new Error(`${name}: a submission in this language needs run, the command that starts it`);
  const lock = new Lock(course);
  const found = await survey(course, assignment, lock);
  if (lostSamples(found)[0] || (found.pages.some(({ blocks }) => blocks[0]) && !lock.has(name)))
    throw new Error(`${lock.file} is out of date for ${name}; run sample-run build`);
  const shown = publicSamples(found).map(({ sample, title }) => ({
    ...testOf(sample, title),
    isHidden: false,
    points,
  }));
  const ownGroups = [
    ...new Set(assignment.hidden.flatMap((file) => ownGroupOf(assignment, file) ?? [])),
  ];
  const hidden = (await readSamples(assignment.hidden)).map((sample): MarkedTest => {
    const group = assignment.groups.find(({ samples }) => samples.includes(sample.file));
    return {
      ...testOf(sample, hiddenName(assignment, sample)),
      isHidden: true,
      points: group?.points ?? points,
      setup: group && ownGroups.includes(group) ? ownGroups.indexOf(group) : undefined,
    };
  });
  if (!shown[0] && !hidden[0]) throw new Error(`${name} has no samples`);
  return {
    title: found.title,
    tests: [...shown, ...hidden],
    flags,
    timeout,
    language: language?.id,
    ...setupOf(assignment),
    setups: ownGroups.map((group) => setupOf(variantOf(assignment, group))),
  };
}

function setupOf(assignment: Variant): Setup {
  const { driver, provide, files, run } = assignment;
  return {
    names: [...(driver ? [driver] : []), ...solutionNames(assignment)],
    provided: readGiven(provide),
    data: readGiven(files),
    commands: run && commandsOf(assignment, run),
  };
}

/** It comes of the sample's own place, as "Hidden test bank/3", so no other sample changes it. */
function hiddenName({ root }: Assignment, { file, name }: SamplePlace): string {
  const place = pathFrom(root, file)
    .replace(/\.\w+$/, "")
    .split("/")
    .slice(-2)
    .join("/");
  return `Hidden test ${place}${name.slice(file.length)}`;
}

function testOf(sample: Sample | Unreadable, name: string): Sample {
  if ("error" in sample) throw new Error(sample.error);
  const { file, transcript, lineOf } = sample;
  if (transcript.turns[0] && stdoutOf(transcript) === "" && !transcript.files)
    throw new Error(`${file} has only typed lines; sample-run check --update fills it in`);
  return { file, name, transcript, lineOf };
}

function commandsOf(assignment: Assignment, run: readonly string[]): SchemeCommands {
  const { name, root, build, provide } = assignment;
  // An interpreter may lie in the course, as in a virtual environment.
  const full = [...(build ?? []), ...run]
    .flatMap((word) => word.split(delimiter))
    .find((path) => isAbsolute(path) && isWithin(root, path) && !isInterpreter(basename(path)));
  if (full)
    throw new Error(
      `${name}: ${full} would be yours and not the student's; write it as ./${pathFrom(root, full)}`,
    );
  const folder = solutionFolder(assignment);
  if (!isWithin(root, join(root, folder)))
    throw new Error(`the source of ${name} must lie in the course's folder`);
  const provided = provide
    .filter(({ path }) => isWithin(root, path))
    .flatMap((given) => {
      const from = pathFrom(root, given.path);
      return [...readGiven([given])].map(
        ([each, bytes]) => [given.name ? from : posix.join(from, each), bytes] as const,
      );
    });
  return { build, run, folder, files: new Map([...provided, ...buildScriptOf(assignment)]) };
}

/** The script that is the build, as in "sh build.sh". Any other file that it names may be the solution. */
function buildScriptOf({ root, build = [], source }: Assignment): Files {
  const word = /^(?:sh|bash)$/.test(build[0] ?? "") ? build[1] : build[0];
  const path = join(root, word ?? "");
  const script = isWithin(root, path) && !source.includes(path) && contentOf(path);
  return new Map(script ? [[pathFrom(root, path), script]] : []);
}

/** As JSON, in which Files are an object with the one key FILES. */
export function formatScheme(scheme: MarkScheme): string {
  const encode = ([name, bytes]: [string, Uint8Array]): string[] => [
    name,
    Buffer.from(bytes).toString("base64"),
  ];
  return JSON.stringify(scheme, (_, value) =>
    value instanceof Map ? { [FILES]: [...value].map(encode) } : value,
  );
}

/** Only the release that wrote it reads it: both are in the same zip. */
export function parseScheme(json: string): MarkScheme {
  const decode = ([name, text]: [string, string]): [string, Buffer] => [
    name,
    Buffer.from(text, "base64"),
  ];
  return JSON.parse(json, (_, value) =>
    value?.[FILES] ? new Map(value[FILES].map(decode)) : value,
  );
}

const FILES = "base64 files";

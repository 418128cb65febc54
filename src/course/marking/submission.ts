// `check --submission`: a student's files against an assignment's public and hidden samples.

import { basename, delimiter, isAbsolute } from "node:path";
import { type CheckOptions, checkSamples } from "../../check/check.js";
import { messageOf } from "../../core/text/errors.js";
import { isInterpreter } from "../../core/transcript/argv.js";
import type { Result } from "../../judge/result.js";
import type { Sample, Unreadable } from "../../judge/sample.js";
import { openSubmission } from "../../judge/submission.js";
import type { Target } from "../../judge/target.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { isWithin } from "../../node/files.js";
import { readFolder } from "../../node/folder.js";
import { type Assignment, type Course, isFolder, pathFrom, readGiven } from "../assignment.js";
import { knownSamples } from "../survey.js";
import { openNative } from "./native.js";
import { buildApart, findUser, loadApart, type User } from "./sandbox.js";

export interface GradeOptions extends CheckOptions {
  /** Runs the student's code as this user. */
  readonly user?: string | undefined;
}

/** Characters of a compiler's messages. The first errors are those that count. */
const MAX_DETAILS = 20_000;

/** An assignment's samples, under the names that students know. Throws if one cannot be read. */
export async function gradedSamples(
  course: Course,
  assignment: Assignment,
): Promise<{ title: string; shown: Sample[]; hidden: Sample[] }> {
  const { name: key, root, build = [], run, language } = assignment;
  if (!run && !language?.download)
    throw new Error(`${key}: a submission in this language needs run, the command that starts it`);
  // An interpreter may lie in the course, as in a virtual environment.
  const full = [...build, ...(run ?? [])]
    .flatMap((word) => word.split(delimiter))
    .find((path) => isAbsolute(path) && isWithin(root, path) && !isInterpreter(basename(path)));
  if (full)
    throw new Error(
      `${key}: ${full} would be yours and not the student's; write it as ./${pathFrom(root, full)}`,
    );
  const { title, shown, hidden } = await knownSamples(course, assignment);
  if (!shown[0] && !hidden[0]) throw new Error(`${key} has no samples`);
  const named = (sample: Sample | Unreadable, name: string): Sample => {
    if ("error" in sample) throw new Error(sample.error);
    return { ...sample, name };
  };
  return {
    title,
    shown: shown.map((each) => named(each.sample, each.title)),
    hidden: hidden.map((sample, index) => named(sample, `Hidden test ${index + 1}`)),
  };
}

/** Throws for a fault of the course or the options. Every fault of the submission is a Result. */
export async function checkSubmission(
  course: Course,
  assignment: Assignment,
  folder: string,
  options: GradeOptions,
): Promise<Result[]> {
  if (!isFolder(folder)) throw new Error(`--submission ${folder}: there is no such folder`);
  const { shown, hidden } = await gradedSamples(course, assignment);
  const secrets = [...assignment.hidden, ...assignment.source];
  const user = options.user === undefined ? undefined : findUser(options.user, secrets);
  const opened = await open(assignment, folder, { ...options, user });
  if ("error" in opened) return refused([...shown, ...hidden], opened);

  const { target, choice = "", advice = "" } = opened;
  // Lines are counted in the sample, as on the student's page, and not in the file that holds it.
  const check = async (samples: Sample[]): Promise<Result[]> => {
    const bare = samples.map(({ file, name, transcript }) => ({ file, name, transcript }));
    // A second run at the same time would start a second interpreter, which takes longer than waiting.
    const jobs = options.jobs ?? (assignment.run ? undefined : 1);
    const results = await checkSamples(bare, target, { ...assignment.flags, ...options, jobs });
    return results.map((result, at) => ({
      ...result,
      line: result.line && (samples[at]?.lineOf?.(result.line) ?? result.line),
    }));
  };
  try {
    // In this order, a program cannot keep a hidden input and print it where students see it.
    const results = [...(await check(shown)), ...(await check(hidden)).map(concealed)];
    return withDetails(results, `${choice}\n${advice}`);
  } finally {
    await target.close?.();
  }
}

async function open(
  assignment: Assignment,
  folder: string,
  { user, timeout }: { user: User | undefined; timeout?: number | undefined },
): Promise<{ target: Target; choice?: string; advice?: string } | Refused> {
  let files: Files;
  try {
    // As on the page, a folder comes only with its files.
    files = new Map([...readFolder(folder)].filter(([name]) => !name.endsWith("/")));
  } catch (error) {
    return { error: messageOf(error), messages: "" };
  }
  if (assignment.run) return openNative(assignment, files, { user, timeout });
  return openSubmission(
    { files, provided: readGiven(assignment.provide), data: readGiven(assignment.files) },
    {
      timeout,
      build: (language, project) => buildApart(language, project, user),
      load: (name, bytes) => loadApart(name, bytes, user),
    },
  );
}

function refused(samples: readonly Sample[], { error, messages }: Refused): Result[] {
  const first = /^.*error.*$/im.exec(messages)?.[0].trim();
  const message = first && !/:\d/.test(error) ? `${error}: ${first}` : error;
  const results = samples.map(
    ({ file, name }): Result => ({ file, name, line: null, status: "failed", message }),
  );
  return withDetails(results, messages);
}

/** What is true of the whole submission is shown once, with the first result. */
function withDetails(results: Result[], text: string): Result[] {
  const details = text.trim().slice(0, MAX_DETAILS);
  return results.map((result, index) => (index === 0 && details ? { ...result, details } : result));
}

/** Keeps nothing that the sample or the program chose: even an error's words may hold an input. */
function concealed({ file, name, status, verdict, doubts, seconds }: Result): Result {
  const message = !verdict
    ? "the program could not be run"
    : verdict.problem
      ? "the program crashed, did not end, or ended in another way than it should"
      : "the output differs from what this test expects";
  return {
    file,
    name,
    status,
    seconds,
    line: null,
    message: status === "passed" ? "" : message,
    ...(doubts && { doubts: ["It may behave otherwise with another compiler or autograder."] }),
  };
}

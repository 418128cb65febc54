// `check --submission`: a student's files against an assignment's public and hidden samples.

import { runSuite } from "../../check/suite.js";
import { messageOf } from "../../core/text/errors.js";
import type { Result } from "../../judge/result.js";
import type { Sample } from "../../judge/sample.js";
import { openSubmission } from "../../judge/submission.js";
import type { Target } from "../../judge/target.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { BuildError } from "../../node/build-error.js";
import { readFolder } from "../../node/folder.js";
import { isFolder } from "../assignment.js";
import type { WorkOptions } from "../assignment-work.js";
import { openCommands } from "./commands.js";
import { buildApart, findUser, loadApart, type User } from "./sandbox.js";
import type { MarkScheme } from "./scheme.js";

export interface GradeOptions extends WorkOptions {
  /** The paths that the student's code must not be able to read. */
  readonly secrets: readonly string[];
  /** Runs the student's code as this user. */
  readonly user?: string | undefined;
}

/** Characters of a compiler's messages. The first errors are those that count. */
const MAX_DETAILS = 20_000;

/** Throws for a fault of the course or the options. Every fault of the submission is a Result. */
export async function checkSubmission(
  scheme: MarkScheme,
  folder: string,
  options: GradeOptions,
): Promise<Result[]> {
  if (!isFolder(folder)) throw new Error(`--submission ${folder}: there is no such folder`);
  const { shown, hidden } = scheme;
  const user = options.user === undefined ? undefined : findUser(options.user, options.secrets);
  const opened = await open(scheme, folder, { ...options, user });
  if ("error" in opened) return refused([...shown, ...hidden], opened);

  const { target, choice = "", advice = "" } = opened;
  // Lines are counted in the sample, as on the student's page, and not in the file that holds it.
  const check = async (samples: readonly Sample[]): Promise<Result[]> => {
    const bare = samples.map(({ file, name, transcript }) => ({ file, name, transcript }));
    // A second run at the same time would start a second interpreter, which takes longer than waiting.
    const jobs = options.jobs ?? (scheme.commands ? undefined : 1);
    const flags = { ...options, ...scheme.flags };
    const results = await runSuite({ samples: bare, flags, open: async () => target }, { jobs });
    return results.map((result, at) => ({
      ...result,
      line: result.line && (samples[at]?.lineOf?.(result.line) ?? result.line),
    }));
  };
  // In this order, a program cannot keep a hidden input and print it where students see it.
  const results = [...(await check(shown)), ...(await check(hidden)).map(concealed)];
  return withDetails(results, `${choice}\n${advice}`);
}

async function open(
  scheme: MarkScheme,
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
  if (scheme.commands) return openCommands(scheme, scheme.commands, files, { user, timeout });
  return openSubmission(
    { files, provided: scheme.provided, data: scheme.data },
    {
      timeout,
      build: (language, project) => buildApart(language, project, user),
      load: (name, bytes) => loadApart(name, bytes, user),
    },
  );
}

function refused(samples: readonly Sample[], refusal: Refused): Result[] {
  const { message, messages } = new BuildError(refusal);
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

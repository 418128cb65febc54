// What only a student's source needs. It is built and run in workers, never in the page's thread.

import { describeUse, type Expected, takeIn } from "../../judge/intake.js";
import { buildAsPage, type PageBuild } from "../../judge/submission.js";
import { programTarget, type Target } from "../../judge/target.js";
import type { Refused } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { LANGUAGES, load } from "../../languages/table.js";
import { buildProject } from "../build.js";
import { besideScript, loadPart, startWorker } from "../parts.js";
import { pagePlatform } from "../platform.js";

const home = besideScript("").href;
/** One for the life of the page, so that a runtime which has started serves every check. */
const platform = pagePlatform(
  { load: loadPart, worker: startWorker },
  new AbortController().signal,
);

export { unzip } from "../../judge/unzip.js";

export interface OpenedSubmission {
  /** It runs the program as the autograder does. */
  readonly target: Target;
  /** The compiler's warnings. */
  readonly messages: string;
  /** Which of the files were used, in sentences. */
  readonly choice: string;
  readonly program: PageBuild["file"];
}

/** The signal stops the build, and any run of the Target. */
export async function open(
  [files, expected, newest]: [files: Files, expected: Expected, newest: readonly string[]],
  onProgress: (text: string) => void,
  signal: AbortSignal,
  timeout?: number,
): Promise<OpenedSubmission | Refused> {
  // A language's record belongs to the script that made it, so this one looks it up again.
  const language = LANGUAGES.find(({ id }) => id === expected.language?.id);
  const taken = takeIn(files, { ...expected, language }, newest);
  if ("error" in taken) return taken;
  const built = await buildAsPage(taken, {
    build: (language, project) => buildProject(language, project, { home, signal, onProgress }),
    load(name, bytes) {
      const program = load(name, { ...platform, read: async () => bytes });
      return (io) =>
        new Promise<number>((resolve, reject) => {
          const until = { signal: io.signal };
          signal.addEventListener("abort", () => reject(signal.reason), until);
          program(io).then((code) => resolve(code ?? 0), reject);
        });
    },
  });
  if ("error" in built) return built;
  const target = programTarget(built.program, {
    piped: true,
    code: taken.project.files,
    data: taken.project.data,
    timeout,
    differences: built.differences,
    onLoading: (text) => onProgress(text || "Running…"),
  });
  const choice = describeUse(taken, built.used);
  return { target, messages: built.advice, choice, program: built.file };
}

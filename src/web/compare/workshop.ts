// What only a student's source needs. It is built and run in workers, never in the page's thread.

import { unzipSync } from "fflate";
import { openSubmission, type Submission } from "../../judge/submission.js";
import { load } from "../../languages/table.js";
import { buildProject } from "../build.js";
import { besideScript, loadPart, startWorker } from "../parts.js";
import { pagePlatform } from "../platform.js";

const home = besideScript("").href;
/** One for the life of the page, so that a runtime which has started serves every check. */
const platform = pagePlatform(
  { load: loadPart, worker: startWorker },
  new AbortController().signal,
);

/** The signal stops the build, and any run of the Target. */
export function open(
  submission: Submission,
  onProgress: (text: string) => void,
  signal: AbortSignal,
): ReturnType<typeof openSubmission> {
  return openSubmission(submission, {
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
    onLoading: (text) => onProgress(text || "Running…"),
  });
}

/** `admit` sees each file's size before it is unpacked. */
export function unzip(
  zip: Uint8Array,
  admit: (path: string, bytes: number) => boolean,
): [string, Uint8Array][] {
  // Windows PowerShell writes its own kind of slash.
  const pathOf = (name: string): string => name.replaceAll("\\", "/");
  const files = unzipSync(zip, {
    filter: ({ name, originalSize }) => admit(pathOf(name), originalSize),
  });
  return Object.entries(files).map(([name, bytes]) => [pathOf(name), bytes]);
}

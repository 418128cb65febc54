// A student's files are built and run only in workers.

import { openSubmission, type Submission } from "../../judge/submission.js";
import { load } from "../../languages/load.js";
import { buildProject } from "../build.js";
import { loadPart, startWorker } from "../parts.js";
import { pagePlatform } from "../platform.js";

export function open(
  submission: Submission,
  onProgress: (text: string) => void,
  signal: AbortSignal,
): ReturnType<typeof openSubmission> {
  const platform = pagePlatform({ load: loadPart, worker: startWorker }, signal);
  return openSubmission(submission, {
    build: (language, project) => buildProject(language, project, onProgress, signal),
    load: (name, bytes) => load(name, { ...platform, read: async () => bytes }),
    onLoading: (text) => onProgress(text ?? "Running…"),
  });
}

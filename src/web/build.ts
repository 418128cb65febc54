import type { Built, Language, Project, Refused } from "../languages/language.js";
import { besideScript } from "./parts.js";

/** It keeps a compiler loaded between builds. */
let idle: Worker | undefined;

/** Builds in a worker, which ends with the signal. */
export async function buildProject(
  language: Language,
  project: Project,
  onProgress: (text: string) => void,
  signal: AbortSignal,
): Promise<Built | Refused> {
  const worker = idle ?? new Worker(besideScript(`sample-run-build.js?${BUILD}`));
  idle = undefined;
  const end = (): void => worker.terminate();
  signal.addEventListener("abort", end);
  const answer = await new Promise<Built | Refused>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Built | Refused | { progress: string }>) =>
      "progress" in data ? onProgress(data.progress) : resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      end();
      const cause = event.message?.replace(/^.*?Error: /, "");
      reject(new Error(cause ?? "sample-run-build.js is missing or blocked"));
    };
    worker.postMessage([language.id, project]);
  });
  signal.removeEventListener("abort", end);
  idle = worker;
  return answer;
}

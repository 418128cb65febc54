// Builds sources in a worker, which stays, so that the compiler is loaded only once.

import type { Built, Language, Project, Refused } from "../languages/language.js";

export interface PageBuildOptions {
  /** The URL of any script of the site. */
  readonly home: string;
  readonly signal: AbortSignal;
  onProgress(text: string): void;
}

/** A build that nobody waits for may finish, which keeps the worker. After so long, it is stuck. */
const STUCK_MS = 20_000;

let worker: Worker | undefined;
let last: Promise<unknown> = Promise.resolve();

/** One build runs at a time. One whose signal is aborted before its turn rejects. */
export function buildProject(
  language: Language,
  project: Project,
  options: PageBuildOptions,
): Promise<Built | Refused> {
  const building = last.then(() => buildNow(language, project, options));
  last = building.catch(() => {});
  return building;
}

function buildNow(
  language: Language,
  project: Project,
  { home, signal, onProgress }: PageBuildOptions,
): Promise<Built | Refused> {
  signal.throwIfAborted();
  const own = worker ?? startBuilder(home);
  worker = own;
  const done = new AbortController();
  return new Promise<Built | Refused>((resolve, reject) => {
    const fail = (message: string): void => {
      if (done.signal.aborted) return;
      own.terminate();
      worker = undefined;
      reject(new Error(message));
    };
    const giveUp = (): unknown => setTimeout(fail, STUCK_MS, "the build was stopped");
    signal.addEventListener("abort", giveUp, { signal: done.signal });
    own.onmessage = ({ data }: MessageEvent<Built | Refused | { progress: string }>) => {
      if (!("progress" in data)) resolve(data);
      else if (!done.signal.aborted) onProgress(data.progress);
    };
    own.onerror = (event) => {
      event.preventDefault();
      fail(
        event.message?.replace(/^.*?Error: /, "") ?? "sample-run-build.js is missing or blocked",
      );
    };
    own.postMessage([language.id, project]);
  }).finally(() => done.abort());
}

/** A worker must come from the page's origin, but may then load a script from any. */
function startBuilder(home: string): Worker {
  const url = new URL(`sample-run-build.js?${BUILD}`, home);
  const code = `importScripts(self.home = ${JSON.stringify(url)})`;
  return new Worker(
    url.origin === origin
      ? url
      : URL.createObjectURL(new Blob([code], { type: "text/javascript" })),
  );
}

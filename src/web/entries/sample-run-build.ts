// The worker that builds a student's sources. web/build.ts is its other half.

import { fetchDownload, isFound } from "../../core/download.js";
import type { BuildHost, Built, Project, Refused } from "../../languages/language.js";
import { openLanguage } from "../host.js";

const CACHE = "sample-run-compiler";

const post = (message: Built | Refused | { progress: string }): void => postMessage(message);

// A browser's own cache does not keep files of a compiler's size, which fetches them itself.
const fetchAnew = fetch;
self.fetch = async (url) => {
  const key = `${url}?${BUILD}`;
  const cache = await self.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(key);
  if (kept) return kept;
  const fetched = await fetchDownload(new URL(String(url)), fetchAnew);
  if (!isFound(fetched)) throw new Error(`${url} is missing`);
  const response = new Response(fetched.body, { headers: { "content-type": "application/wasm" } });
  await cache?.delete(url, { ignoreSearch: true });
  cache?.put(key, response.clone()).catch(() => {});
  return response;
};

/** The last result of each job, so that after a fix only the changed file is compiled. */
const done = new Map<string, { input: string; result: unknown }>();

const remember: BuildHost["remember"] = async (job, inputs, make) => {
  const decoder = new TextDecoder("latin1");
  const input = JSON.stringify([...inputs].map(([path, bytes]) => [path, decoder.decode(bytes)]));
  if (done.get(job)?.input !== input) done.set(job, { input, result: await make() });
  return done.get(job)?.result as Awaited<ReturnType<typeof make>>;
};

let shown = "";

function onProgress(progress: string): void {
  if (progress !== shown) post({ progress });
  shown = progress;
}

/** Long enough for the samples to be run first, which would else share the processor with it. */
const IDLE_MS = 1500;
let idleWork: (() => Promise<void>) | undefined;
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function whenIdle(work: () => Promise<void>): void {
  idleWork = work;
}

function doIdleWork(): void {
  idleWork?.().catch(() => {});
  idleWork = undefined;
}

addEventListener("message", ({ data: [language, project] }: MessageEvent<[string, Project]>) => {
  clearTimeout(idleTimer);
  openLanguage(language, "builder")
    .then(({ open, host }) => open(project, { ...host, remember, onProgress, whenIdle }))
    .then((built) => {
      post(built);
      idleTimer = setTimeout(doIdleWork, IDLE_MS);
    }, reportError);
});

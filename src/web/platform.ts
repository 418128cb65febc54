import { hireAhead, remoteProgram, type Spawn } from "../core/run/remote.js";
import type { Platform } from "../languages/language.js";
import { hasVersion } from "./course/version.js";
import type { Parts } from "./element/loader/contract.js";
import { download } from "./files.js";
import { openLanguage } from "./host.js";
import { watchPolicy } from "./policy.js";

export { loadFile } from "../languages/table.js";

const NOT_LOADED =
  "the worker did not start: sample-run-worker.js could not be loaded. " +
  "Check the network, and that it is beside the script";
const NOT_ALLOWED =
  "the worker did not start: the page's Content-Security-Policy must allow sample-run-worker.js " +
  "(worker-src, with blob: for a script on another origin)";
/** In the whole page, beside those of runs that are going on. Each takes some 30 MB. */
const SPARE_WORKERS = 2;

/** So that an element's next program gets the workers of its last. */
const spawners = new WeakMap<AbortSignal, Spawn>();

const urlOf = (name: string): string => new URL(name, document.baseURI).href;

/**
 * How a page gets and runs a program. Its workers end with the signal. JavaScript runs in one too,
 * unless there is a `loadHere`.
 */
export function pagePlatform(
  parts: Pick<Parts, "load" | "worker"> & { home?: string },
  signal: AbortSignal,
  loadHere?: Platform["loadHere"],
): Platform {
  const spawn = spawners.get(signal) ?? spawner(parts.worker, signal);
  spawners.set(signal, spawn);
  return {
    read: download,
    async urlOf(name) {
      // A worker imports a module by itself, and would not notice a later build's.
      if (hasVersion(name) && /\.m?js\?/.test(name)) await download(name);
      return urlOf(name);
    },
    loadHere,
    expectWorker: () => hireAhead(spawn),
    inWorker: (source) => remoteProgram(source, spawn, SPARE_WORKERS),
    async inThread(script) {
      const { open, host } = await openLanguage(script.language, "runtime", parts.home);
      return open(script, host);
    },
  };
}

function spawner(startWorker: () => Worker, signal: AbortSignal): Spawn {
  const wasBlocked = watchPolicy((address) => /^blob|sample-run-worker/.test(address), signal);
  return (listener) => {
    const worker = startWorker();
    signal.addEventListener("abort", () => worker.terminate());
    worker.onmessage = ({ data }) => listener(data);
    worker.onerror = async (event) => {
      event.preventDefault();
      listener(["fail", "start", (await wasBlocked()) ? NOT_ALLOWED : NOT_LOADED]);
    };
    return worker;
  };
}

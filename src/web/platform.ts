import { remoteProgram, type Spawn } from "../core/run/remote.js";
import type { Platform } from "../languages/language.js";
import type { Parts } from "./element/loader/contract.js";
import { download } from "./files.js";
import { importUrl, openLanguage } from "./host.js";

const NOT_LOADED =
  "the worker did not start: sample-run-worker.js could not be loaded. " +
  "Check the network, and that it is beside the script";
const NOT_ALLOWED =
  "the worker did not start: the page's Content-Security-Policy must allow sample-run-worker.js " +
  "(worker-src, with blob: for a script on another origin)";
/** A browser may tell of a policy's violation only a moment after the error that it caused. */
const VIOLATION_MS = 100;
/** In the whole page, beside those of runs that are going on. Each takes some 30 MB. */
const SPARE_WORKERS = 2;

/** So that an element's next program gets the workers of its last. */
const spawners = new WeakMap<AbortSignal, Spawn>();

const urlOf = (name: string): string => new URL(name, document.baseURI).href;

/** How a page gets and runs a program. Its workers end with the signal. */
export function pagePlatform(
  parts: Pick<Parts, "load" | "worker"> & { home?: string },
  signal: AbortSignal,
): Platform {
  const spawn = spawners.get(signal) ?? spawner(parts.worker, signal);
  spawners.set(signal, spawn);
  return {
    read: download,
    urlOf,
    async importHere(name) {
      try {
        return await importUrl(urlOf(name));
      } catch (error) {
        // A failed import does not say why it failed; a fetch of the same file does.
        await download(name);
        throw error;
      }
    },
    inWorker: (source) => remoteProgram(source, spawn, SPARE_WORKERS),
    async inThread(script) {
      const { open, host } = await openLanguage(script.language, "runtime", parts.home);
      return open(script, host);
    },
  };
}

function spawner(startWorker: () => Worker, signal: AbortSignal): Spawn {
  let cause = NOT_LOADED;
  const onViolation = (event: SecurityPolicyViolationEvent): void => {
    if (event.disposition === "enforce" && /^(?:blob|.*sample-run-worker)/.test(event.blockedURI))
      cause = NOT_ALLOWED;
  };
  return (listener) => {
    addEventListener("securitypolicyviolation", onViolation, { signal });
    const worker = startWorker();
    signal.addEventListener("abort", () => worker.terminate());
    worker.onmessage = ({ data }) => listener(data);
    worker.onerror = (event) => {
      event.preventDefault();
      setTimeout(() => listener(["fail", "start", cause]), VIOLATION_MS);
    };
    return worker;
  };
}

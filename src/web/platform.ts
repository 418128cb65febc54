import { remoteProgram, type Spawn } from "../core/run/remote.js";
import type { Shelf } from "../languages/load.js";
import type { Parts } from "./element/loader/contract.js";
import { download } from "./files.js";

const NO_WORKER =
  "the worker did not start: sample-run-worker.js must be beside the script, and the page's " +
  "Content-Security-Policy must allow it (worker-src, with blob: for a script on another origin)";

const urlOf = (name: string): string => new URL(name, document.baseURI).href;

/** How a page gets and runs a program. Its workers end with the signal. */
export function pagePlatform(parts: Pick<Parts, "load" | "worker">, signal: AbortSignal): Shelf {
  return {
    game: async () => (await parts.load("game")).programs,
    table: () => parts.load("languages"),
    read: download,
    urlOf,
    async importHere(name) {
      try {
        return await import(/* webpackIgnore: true */ /* @vite-ignore */ urlOf(name));
      } catch (error) {
        // A failed import does not say why it failed; a fetch of the same file does.
        await download(name);
        throw error;
      }
    },
    inWorker: (source) => remoteProgram(source, spawner(parts.worker, signal)),
  };
}

/** Its workers end with the signal. */
function spawner(startWorker: () => Worker, signal: AbortSignal): Spawn {
  return (listener) => {
    const worker = startWorker();
    signal.addEventListener("abort", () => worker.terminate());
    worker.onmessage = ({ data }) => listener(data);
    worker.onerror = (event) => {
      event.preventDefault();
      listener(["fail", "start", NO_WORKER]);
    };
    return worker;
  };
}

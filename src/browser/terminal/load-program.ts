import { programs } from "../../game/programs.js";
import { load } from "../../run/load.js";
import type { Program } from "../../stdio/stdio.js";
import { download } from "../download.js";
import type { Parts } from "../element/parts.js";

const NO_WORKER =
  "its worker did not start: sample-run-worker.js must be beside the script, and the page's " +
  "Content-Security-Policy must allow it (worker-src, with blob: for a script on another origin)";

const urlOf = (name: string): string => new URL(name, document.baseURI).href;

export function pageProgram(name: string, parts: Parts): Program {
  return load(name, {
    game: async () => programs,
    read: download,
    urlOf,
    async importHere() {
      try {
        return await import(/* webpackIgnore: true */ /* @vite-ignore */ urlOf(name));
      } catch (error) {
        // A failed import does not say why it failed; a fetch of the same file does.
        await download(name);
        throw error;
      }
    },
    compileWasi: async (bytes) => (await parts.wasm()).compileWasi(bytes),
    spawn(listener) {
      const worker = parts.worker();
      worker.onmessage = ({ data }) => listener(data);
      worker.onerror = (event) => {
        event.preventDefault();
        listener(["fail", "start", `${name}: ${NO_WORKER}`]);
      };
      return worker;
    },
  });
}

import { builtIn, programFileKind, programOfModule } from "../../run/programs.js";
import { remoteProgram } from "../../run/remote.js";
import { exitCodeOf, type Runnable } from "../../run/run.js";
import { naming } from "../../text/errors.js";
import { download } from "../download.js";
import type { Parts } from "../element/parts.js";

const NO_WORKER =
  "its worker did not start: sample-run-worker.js must be beside the script, and the page's " +
  "Content-Security-Policy must allow it (worker-src, with blob: for a script on another origin)";

/** A file is loaded as its first run starts, so keys typed meanwhile are just typed ahead. */
export function pageProgram(name: string, parts: Parts): Runnable {
  let loaded: Runnable | undefined = builtIn(name);
  return (
    loaded ?? {
      async start(io, host) {
        loaded ??= await naming(name, () =>
          programFileKind(name) === "wasm" ? loadWasm(name, parts) : loadModule(name),
        );
        return exitCodeOf(loaded, io, host);
      },
    }
  );
}

async function loadModule(name: string): Promise<Runnable> {
  const url = new URL(name, document.baseURI).href;
  try {
    return programOfModule(await import(/* webpackIgnore: true */ /* @vite-ignore */ url));
  } catch (error) {
    // A failed import does not say why it failed; a fetch of the same file does.
    await download(name);
    throw error;
  }
}

async function loadWasm(name: string, parts: Parts): Promise<Runnable> {
  const [{ compileWasi }, bytes] = await Promise.all([parts.wasm(), download(name)]);
  return remoteProgram(await compileWasi(bytes), (listener) => {
    const worker = parts.worker();
    worker.onmessage = ({ data }) => listener(data);
    worker.onerror = (event) => {
      event.preventDefault();
      listener(["fail", `${name}: ${NO_WORKER}`]);
    };
    return worker;
  });
}

import { readResponse } from "../net/response.js";
import { readBytes } from "../node/files.js";
import { builtIn, programFileKind } from "../run/programs.js";
import { remoteProgram } from "../run/remote.js";
import type { Runnable } from "../run/run.js";
import { messageOf, naming } from "../text/errors.js";

/** A compiled WASI module, or the URL of an ES module. */
export type ProgramSource = WebAssembly.Module | string;

/** A program file runs in a worker thread, so that even an endless loop can be ended. */
export async function loadProgram(name: string): Promise<Runnable> {
  const program = builtIn(name);
  if (program) return program;
  const kind = await naming(name, () => programFileKind(name)).catch((error: unknown) => {
    throw new Error(`${messageOf(error)} (check and record take any other as -- COMMAND)`);
  });
  const { fileURLToPath, pathToFileURL } = await import("node:url");
  const { Worker } = await import("node:worker_threads");
  const path = name.startsWith("file:") ? fileURLToPath(name) : name;
  const isRemote = /^https?:/.test(name);
  const bytes = isRemote ? await naming(name, () => download(name)) : readBytes(path);

  let source: ProgramSource;
  if (kind === "wasm") {
    const { compileWasi } = await import("../wasi/module.js");
    source = await naming(name, () => compileWasi(bytes));
  } else if (isRemote)
    source = `data:text/javascript;base64,${Buffer.from(bytes).toString("base64")}`;
  else source = pathToFileURL(path).href;
  return remoteProgram(source, (listener) =>
    new Worker(new URL("worker.js", import.meta.url))
      .on("message", listener)
      .on("error", (error) => listener(["fail", messageOf(error)]))
      .on("exit", (code) => listener(["exit", code])),
  );
}

async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  return readResponse(await fetch(url, { signal: AbortSignal.timeout(30_000) }));
}

// A Python program as a Program, in a worker. Python starts once; see support.py for the rest.

import { unzipSync } from "fflate";
import { RunError } from "../../core/run/failure.js";
import type { Script } from "../../core/run/remote.js";
import type { FullStdio } from "../../core/stdio/stdio.js";
import { messageOf } from "../../core/text/errors.js";
import { argvOf } from "../../core/transcript/argv.js";
import type { Host, Runtime } from "../language.js";
import { checkFiles, FOLDER_FULL, MAX_FOLDER } from "../machine/folder.js";
import { type Machine, runOnMachine } from "../machine/machine.js";
import { causeOf } from "../machine/traps.js";
import { loadPyodide, loadSibling } from "./download.js";
import { Interpreter } from "./interpreter.js";

type Execute = (machine: Machine, argv: readonly string[]) => Promise<number>;

/** Where a .pyz starts: ours has bytecode, and one from Python's zipapp has source. */
export const PACKED_MAINS = ["__main__.pyc", "__main__.py"] as const;

/** In a .pyz of a student's sources, this file holds the name of the one to start. */
export const MAIN_NAME = "__main__";

const runtime: Runtime = (source, host) => {
  let starting: Promise<Execute> | undefined;
  // A run may end while Python loads, and the next one then hears the rest.
  let listener: FullStdio;
  let loading: string | undefined;
  const tell = (news?: string): void => {
    if (news !== loading) listener.tell({ loading: news });
    loading = news;
  };

  return async (io) => {
    listener = io;
    if (loading) io.tell({ loading });
    starting ??= start(source, host, tell).finally(tell);
    const execute = await starting.catch((error: unknown) => {
      throw new RunError("start", `${source.main}: ${messageOf(error)}`);
    });
    if (io.signal.aborted) return 0;
    // With no command line, argv[0] is left to Python, which names the file.
    const argv = String(io.argv) === String(argvOf()) ? [] : io.argv;
    return runOnMachine(io, (machine) =>
      execute(machine, argv).catch((error: unknown) => {
        throw new Error(causeOf(error));
      }),
    );
  };
};

export default runtime;

async function start(source: Script, host: Host, tell: (news: string) => void): Promise<Execute> {
  const { main, files, url } = /\.pyz$/i.test(source.main) ? unpack(source) : source;
  checkFiles(files);
  tell("Downloading Python: 0%");
  const pyodide = await loadPyodide(host, (percent) => tell(`Downloading Python: ${percent}%`));
  tell("Starting Python");
  const python = await Interpreter.start(pyodide, files);
  if (url) await addSiblings(python, main, url, host);
  await python.call(["prepare", main]);
  const execute = python.freeze();
  return (machine, argv) => execute(machine, ["run", main, argv]);
}

/** Fetches the modules that the program imports from beside `url`, and those that they import. */
export async function addSiblings(
  python: Interpreter,
  main: string,
  url: string,
  host: Host,
): Promise<void> {
  // A server is not asked for random.py and the like, which it nearly never has.
  const withLibrary = Number(url.startsWith("file:"));
  const tried = new Set([""]);
  for (;;) {
    const missing = await python.call(["list_missing", main, withLibrary]);
    const names = missing.split("\n").filter((name) => !tried.has(name));
    if (names.length === 0) return;
    for (const name of names) {
      tried.add(name);
      const bytes = await loadSibling(host, new URL(name, url));
      if (bytes) python.files.set(name, bytes);
    }
  }
}

function unpack(source: Script): Script {
  let size = 0;
  const fits = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return size <= MAX_FOLDER;
  };
  const files = new Map(source.files);
  files.delete(source.main);
  try {
    const packed = unzipSync(source.files.get(source.main) ?? new Uint8Array(), { filter: fits });
    for (const [path, bytes] of Object.entries(packed)) files.set(path, bytes);
  } catch {
    throw new Error("it is damaged, or not a .pyz; build it again with sample-run build");
  }
  if (size > MAX_FOLDER) throw new Error(FOLDER_FULL);
  const named = files.get(MAIN_NAME);
  files.delete(MAIN_NAME);
  const main = named
    ? new TextDecoder().decode(named)
    : PACKED_MAINS.find((path) => files.has(path));
  if (!main) throw new Error("it has no main module; build it with sample-run build");
  return { kind: "script", language: source.language, main, files };
}

// A Python program as a Program, in a worker. Python starts once; see support.py for the rest.

import { once } from "../../core/once.js";
import { RunError } from "../../core/run/failure.js";
import type { Script } from "../../core/run/remote.js";
import type { FullStdio, Program } from "../../core/stdio/stdio.js";
import { messageOf } from "../../core/text/errors.js";
import { argvOf } from "../../core/transcript/argv.js";
import type { Host, Runtime } from "../language.js";
import { checkFiles } from "../machine/folder.js";
import { runOnMachine } from "../machine/machine.js";
import { type Archive, unpack } from "./archive.js";
import { loadSibling } from "./download.js";
import { type Interpreter, withPython } from "./interpreter.js";
import linux from "./linux.py?raw";

// A run may end while Python loads, and the next one, of any program, then hears the rest.
let listener: FullStdio;
let loading: string | undefined;

function tell(news?: string): void {
  if (news !== loading) listener.tell({ loading: news });
  loading = news;
}

const runtime: Runtime = (script, host) => {
  const started = once(() => start(script, host).finally(tell));
  return async (io) => {
    listener = io;
    if (loading) io.tell({ loading });
    const program = await started().catch((error: unknown) => {
      throw new RunError("start", `${script.main}: ${messageOf(error)}`);
    });
    return io.signal.aborted ? 0 : ((await program(io)) ?? 0);
  };
};

export default runtime;

async function start(script: Script, host: Host): Promise<Program> {
  const isPacked = /\.pyz$/i.test(script.main);
  const { files, main, isTraced, provided }: Archive = isPacked ? unpacked(script) : script;
  checkFiles(files);
  const execute = await withPython(host, tell, files, async (python) => {
    if (script.url && !isPacked) await addSiblings(python, main, script.url, host);
    await preload(python, main, isPacked && !!isTraced);
    await python.call(["prepare", main]);
    // A student cannot change the course's own files, so the line that called them is named.
    const own = [...python.files].filter(([path]) => path === main || !provided?.includes(path));
    return python.freeze(isTraced ? new Map(own) : undefined);
  });
  return (io) => {
    // With no command line, argv[0] is left to Python, which names the file.
    const argv = String(io.argv) === String(argvOf()) ? [] : io.argv;
    return runOnMachine(io, (machine) => execute(machine, ["run", main, argv]));
  };
}

/** What is packed comes before a file of the same name in the Script's folder. */
function unpacked({ main, files }: Script): Archive {
  const archive = unpack(files.get(main) ?? new Uint8Array());
  const folder = [...files].filter(([path]) => path !== main);
  return { ...archive, files: new Map([...folder, ...archive.files]) };
}

/** Prints the modules of the library that a program imports. */
const LIST_LIBRARY = `(lambda main: print(*(name for name in outside_imports(main)
  if name.partition(".")[0] in sys.stdlib_module_names - NEVER_AHEAD)))`;

/** These take a second to import, which a student would else wait for in each sample that crashes. */
const FOR_TRACEBACKS = "functools traceback tokenize ast unicodedata";

/** The memory after each of the lists of modules that were last imported. */
const stages: { modules: string; restore(): void }[] = [];

/** Importing the library is the slow part of a start, and a change to a program rarely changes it. */
async function preload(python: Interpreter, main: string, isChecked: boolean): Promise<void> {
  const own = await python.call([LIST_LIBRARY, main]);
  python.reset();
  for (const [index, modules] of (isChecked ? [FOR_TRACEBACKS, own] : [own]).entries()) {
    if (stages[index]?.modules !== modules) {
      stages.length = index;
      if (index === 0) await python.define(linux);
      await python.call(["preload", modules.match(/\S+/g) ?? []]);
      stages.push({ modules, restore: python.snapshot() });
    }
    stages[index]?.restore();
  }
}

/** Fetches the modules that the program imports from beside `url`, and those that they import. */
async function addSiblings(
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

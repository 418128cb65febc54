// Runs a built Node program in a worker, which it has to itself.

import { EventEmitter } from "events/events.js";
import {
  format,
  formatWithOptions,
  inspect,
  stripVTControlCharacters,
} from "node-inspect-extracted";
import {
  basename,
  dirname,
  extname,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
} from "pathe";
import type { FullStdio } from "../../../../core/stdio/stdio.js";
import { runOnMachine } from "../../../machine/machine.js";
import type { Packed } from "../bundle.js";
import { execute, type Library } from "../execute.js";
import type { Callback } from "../loop.js";
import { PageBuffer } from "./buffer.js";
import { Disk, FOLDER, fsOf, pathOfUrl } from "./fs.js";
import { promises, readline } from "./readline.js";

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
/** The command line runs this in a worker of Node's. */
const host = (globalThis as { process?: NodeJS.Process }).process;

function promisify(call: Callback & { [PROMISIFIED]?: Callback }): Callback {
  return (
    call[PROMISIFIED] ??
    function (this: unknown, ...values) {
      return new Promise((done, fail) =>
        call.call(this, ...values, (error: unknown, result: unknown) =>
          error ? fail(error) : done(result),
        ),
      );
    }
  );
}

const MODULES: Record<string, unknown> = {
  readline,
  "readline/promises": promises,
  events: EventEmitter,
  os: { EOL: "\n", platform: () => "linux", release: () => "", homedir: () => FOLDER },
  path: {
    ...{ basename, dirname, extname, isAbsolute, join, normalize, parse, sep: "/" },
    resolve: (...paths: string[]) => resolve(FOLDER, ...paths),
    relative: (from: string, to: string) => relative(resolve(FOLDER, from), resolve(FOLDER, to)),
  },
  url: {
    URL,
    fileURLToPath: pathOfUrl,
    pathToFileURL: (path: string) => new URL(`file://${encodeURI(resolve(FOLDER, path))}`),
  },
  util: { format, formatWithOptions, inspect, stripVTControlCharacters, promisify },
};

/** A browser holds back a chain of timers, but not one of messages. */
function nextTask(): Promise<unknown> {
  return new Promise((done) => {
    if (host) return void setImmediate(done);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    port2.postMessage(0);
  });
}

function libraryOf(disk: Disk): Library {
  return {
    folder: FOLDER,
    Buffer: PageBuffer,
    process: { platform: "linux", version: "", versions: {} },
    module(name, loop) {
      if (name === "fs") return fsOf(disk, loop);
      if (name === "fs/promises") return fsOf(disk, loop).promises;
      if (Object.hasOwn(MODULES, name)) return MODULES[name];
      throw new Error(`a page does not have the module "${name}"`);
    },
    // A browser tells of a rejection in a task of its own, after the one in which it came.
    async settle(isLast) {
      await nextTask();
      if (!host) await (isLast ? new Promise((done) => setTimeout(done)) : nextTask());
    },
    // This takes the place of the worker's own listener.
    onRejection(listener) {
      if (host) host.removeAllListeners("unhandledRejection").on("unhandledRejection", listener);
      else
        globalThis.onunhandledrejection = (event) => {
          event.preventDefault();
          listener(event.reason);
        };
    },
  };
}

export default function run(io: FullStdio, { bundle, data, isTraced }: Packed): Promise<number> {
  const files = new Map(data.map(([path, text]) => [path, PageBuffer.from(text, "base64")]));
  const ownGlobals = new Set(Object.keys(globalThis));
  return runOnMachine(io, (machine) => {
    // An earlier execution may have assigned to a variable that it never declared.
    for (const name of Object.keys(globalThis))
      if (!ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    const disk = new Disk(files, () => machine.wroteFile());
    machine.touchedFiles = () => disk.touched();
    return execute(bundle, machine, io, libraryOf(disk), isTraced);
  });
}

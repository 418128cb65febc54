// Starts a Bundle under the real `node`, with Node's own modules. languages/tools.ts says what it is for.

import type { FullStdio, Input, SourceLine } from "../../../core/stdio/stdio.js";
import { runOnMachine } from "../../machine/machine.js";
import { REPORT_START, type ReportKind } from "../../tools.js";
import type { Bundle } from "./bundle.js";
import { execute, type Library } from "./execute.js";

const fs = process.getBuiltinModule("node:fs");
const { env } = process;
/** Characters: even at four bytes each, that is within the limit for a Report. */
const MAX_REPORT = 500;

function write(fd: number, text: string): void {
  let rest = Buffer.from(text);
  while (rest.length > 0) rest = rest.subarray(fs.writeSync(fd, rest));
}

function report(kind: ReportKind, text = ""): void {
  write(1, `${REPORT_START}${kind} ${text.slice(0, MAX_REPORT).replaceAll("\0", "")}\0`);
}

const placeOf = (source: SourceLine | undefined): string =>
  source ? `${source.file}:${source.line}` : "";

/** All the input may be in the pipe already, but each read gets one line. */
function* typedLines(): Generator<Input, null> {
  let held = Buffer.alloc(0);
  const chunk = Buffer.alloc(65_536);
  for (;;) {
    const end = held.indexOf("\n");
    if (end >= 0) {
      yield held.toString("utf8", 0, end);
      held = held.subarray(end + 1);
      continue;
    }
    const size = fs.readSync(0, chunk);
    if (size === 0) return null;
    held = Buffer.concat([held, chunk.subarray(0, size)]);
  }
}

/** A read blocks, so to the Machine each line is typed ahead and it never waits. */
function reportingStdio(): FullStdio {
  const lines = typedLines();
  const givenSeed = Number(env.SAMPLE_RUN_SEED);
  let isSeedUsed = false;
  return {
    argv: process.argv.slice(1),
    givenSeed,
    isPiped: !env.SAMPLE_RUN_MERGED,
    signal: new AbortController().signal,
    write: (text, stream) => write(stream && !env.SAMPLE_RUN_MERGED ? 2 : 1, text),
    ahead() {
      report("read");
      return [lines.next().value ?? null];
    },
    readLine: async () => null,
    sleep: async (seconds) => report("sleep", String(seconds)),
    seed() {
      if (!isSeedUsed) report("seed");
      isSeedUsed = true;
      return givenSeed;
    },
    tell(news) {
      if ("printing" in news) report("printing", placeOf(news.printing));
      if ("unseeded" in news) report("unseeded", news.unseeded);
      if ("uncaught" in news)
        report("failed", `${placeOf(news.uncaught.source)}\n${news.uncaught.message}`);
    },
  };
}

const library: Library = {
  folder: process.cwd(),
  Buffer,
  process: { platform: process.platform, version: process.version, versions: process.versions },
  module(name) {
    const module = process.getBuiltinModule(`node:${name}`);
    if (!module) throw new Error(`Cannot find module '${name}'`);
    return module;
  },
  async settle() {
    // A request is work that Node does for the program, such as to read a file.
    do await new Promise((done) => setImmediate(done));
    while (process.getActiveResourcesInfo().some((kind) => kind.includes("Req")));
  },
  onRejection(listener) {
    process.on("unhandledRejection", listener).on("uncaughtException", listener);
  },
};

export default async function launch(bundle: Bundle): Promise<never> {
  const io = reportingStdio();
  const isTraced = !!env.SAMPLE_RUN_TRACE;
  process.exit(
    await runOnMachine(io, (machine) => execute(bundle, machine, io, library, isTraced)),
  );
}

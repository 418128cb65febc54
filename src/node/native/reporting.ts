// A command that has our code inside it, as a Program. See languages/tools.ts.

import { isRunError, RunError } from "../../core/run/failure.js";
import type { Input, Program, SourceLine } from "../../core/stdio/stdio.js";
import { REPORT_START, type ReportKind } from "../../languages/tools.js";
import type { Child } from "./child.js";
import { launch, type NativeCommand } from "./command.js";
import { startOnPipes } from "./on-pipes.js";
import { outputDecoder } from "./output.js";

const START = Buffer.from(REPORT_START);
/** No Report is longer, so such a start is only the program's own output. */
const MAX_REPORT = 4096;

/** Gives a function that takes stdout's chunks and, called with none, its end. */
export function reportSplitter(
  onOutput: (bytes: Buffer) => void,
  onReport: (kind: string, text: string) => void,
): (chunk?: Buffer) => void {
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    const bytes = chunk && held.length > 0 ? Buffer.concat([held, chunk]) : (chunk ?? held);
    let [from, to] = [0, bytes.length];
    for (let at = bytes.indexOf(0); at >= 0; at = bytes.indexOf(0, at + 1)) {
      const start = bytes.subarray(at, at + START.length);
      if (!start.equals(START.subarray(0, start.length))) continue;
      const length = bytes.subarray(at + 1, at + MAX_REPORT).indexOf(0);
      if (length < 0) {
        if (!chunk || bytes.length - at >= MAX_REPORT) continue;
        to = at;
        break;
      }
      onOutput(bytes.subarray(from, at));
      const [kind = "", text = ""] = bytes
        .toString("utf8", at + START.length, at + 1 + length)
        .split(/ (.*)/s);
      onReport(kind, text);
      at += 1 + length;
      from = at + 1;
    }
    onOutput(bytes.subarray(from, to));
    held = bytes.subarray(to);
  };
}

/** A place that is not "file:line" gets the line 0, until its build has located it. */
function lineAt(place: string): SourceLine | undefined {
  const [, file = place, line = 0] = /^(.*):(\d+)$/.exec(place) ?? [];
  return place ? { file, line: Number(line) } : undefined;
}

export function reportingProgram(command: NativeCommand): Program {
  return async (io) => {
    const decode = outputDecoder();
    const ahead = io.ahead();
    let unread = ahead.length;
    let failed: { message: string; source: SourceLine | undefined } | undefined;
    let child: Child | undefined;
    const type = (inputs: readonly Input[]): void => {
      const lines = inputs.filter((input) => input !== null);
      if (lines[0] !== undefined) child?.type(lines.join("\n"));
      if (inputs.includes(null)) child?.type(null);
    };
    const handlers: Record<ReportKind, (text: string) => unknown> = {
      async read() {
        const reading = io.readLine();
        if (unread-- <= 0 && !ahead.includes(null)) type([await reading]);
      },
      seed: () => io.seed(),
      sleep: (seconds) => io.sleep(Number(seconds)),
      printing: (place) => io.tell({ printing: lineAt(place) }),
      looping: (place) => io.tell({ looping: lineAt(place) }),
      unseeded: (name) => io.tell({ unseeded: name }),
      failed(text) {
        const [place = "", message = ""] = text.split(/\n(.*)/s);
        failed = { message, source: lineAt(place) };
        io.tell({ uncaught: failed });
      },
    };
    // The command runs ahead of a sleep that someone watches, so all else must wait its turn.
    let done: Promise<unknown> = Promise.resolve();
    const inTurn = (action: () => unknown): void => {
      done = done.then(action).catch(() => {});
    };
    const split = reportSplitter(
      (bytes) => bytes.length > 0 && inTurn(() => io.write(decode(bytes))),
      (kind, text) =>
        Object.hasOwn(handlers, kind) && inTurn(() => handlers[kind as ReportKind](text)),
    );
    const starting = launch(startOnPipes, command, io, split);
    inTurn(() => starting);
    child = await starting;
    type(ahead);
    const ending = await child.exit.catch((error: Error) => error);
    split();
    await done;
    io.write(decode());
    if (typeof ending === "number") return ending;
    const isCrash = isRunError(ending) && ending.kind === "crash";
    throw isCrash
      ? new RunError("crash", failed?.message || ending.message, failed?.source)
      : ending;
  };
}

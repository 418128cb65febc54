// A Run on this process's stdin and stdout. The terminal, if there is one, edits and echoes.

import { Run, type Runnable } from "../run/run.js";
import { encodingOf } from "../text/decode.js";
import { MAX_FILE } from "../text/limits.js";

/** Piped input is read no further ahead than this many lines. */
const READ_AHEAD = 10_000;
const FLUSH_AT = 65_536;

/** Resolves once the run is over. With `forget`, it keeps no transcript. */
export async function runOnConsole(program: Runnable, forget: boolean): Promise<Run> {
  const { stdin, stdout } = process;
  let held = "";
  let consumed = 0;
  const flush = (): void => {
    if (held) stdout.write(held);
    held = "";
  };
  const flow = (): void => {
    // WebAssembly starts over whenever input runs out, so its batches must grow to stay linear.
    const limit = READ_AHEAD + (typeof program === "function" ? 0 : consumed);
    if (run.isOver || run.backlog > limit || stdout.writableNeedDrain) stdin.pause();
    else stdin.resume();
  };
  const { promise: over, resolve } = withResolvers();
  const run: Run = new Run(program, {
    forget,
    onOutput(text) {
      if (held === "") setImmediate(flush);
      held += text;
      if (held.length > FLUSH_AT) flush();
    },
    onInput: () => void consumed++,
    onSettle() {
      flush();
      flow();
      if (run.isOver) resolve();
    },
  });

  const lines = lineSplitter(run);
  stdout.on("drain", flow);
  stdin.on("error", (error) => run.stop(`cannot read the input: ${error.message}`));
  stdin.on("end", () => lines());
  stdin.on("data", (chunk: Buffer) => {
    lines(chunk);
    flow();
  });
  await over;
  stdin.destroy();
  return run;
}

function withResolvers(): { promise: Promise<void>; resolve: () => void } {
  let resolve = (): void => {};
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

/** Sends the lines of each chunk to the run; called with none, it ends the input. */
function lineSplitter(run: Run): (chunk?: Buffer) => void {
  let decoder: TextDecoder | undefined;
  let partial = "";
  let endsInReturn = false;
  return (chunk) => {
    decoder ??= new TextDecoder(encodingOf(chunk ?? new Uint8Array()));
    const text = decoder.decode(chunk, { stream: !!chunk });
    const lines = (endsInReturn ? text.replace(/^\n/, "") : text).split(/\r\n?|\n/);
    if (text) endsInReturn = text.endsWith("\r");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) run.send(line);
    if (partial.length > MAX_FILE) run.stop("an input line is longer than the limit of 64 MB");
    if (chunk) return;
    if (partial) run.send(partial);
    run.send(null);
  };
}

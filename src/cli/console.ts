// A Run on this process's stdin and stdout. The terminal, if there is one, edits and echoes.

import { spawnSync } from "node:child_process";
import { Run, type RunOptions } from "../core/run/run.js";
import type { Program } from "../core/stdio/stdio.js";
import { encodingOf, LINE_END } from "../core/text/decode.js";
import { MAX_FILE } from "../core/text/limits.js";

/** Piped input is read so many lines ahead at first, so that endless input takes little memory. */
const READ_AHEAD = 10_000;
/** And so many more at most, which is some tens of MB. */
const MAX_READ_AHEAD = 1_000_000;
/** Characters: what a pipe holds. */
const FLUSH_AT = 65_536;

/** Resolves once the run is over. */
export async function runOnConsole(program: Program, options: RunOptions): Promise<Run> {
  const { stdin, stdout } = process;
  let held = "";
  let consumed = 0;
  const flush = (): void => {
    if (held) stdout.write(held);
    held = "";
  };
  const flow = (): void => {
    // WebAssembly starts over whenever input runs out, so its batches must grow to stay linear.
    const limit = READ_AHEAD + Math.min(consumed, MAX_READ_AHEAD);
    if (run.isOver || run.backlog > limit || stdout.writableNeedDrain) stdin.pause();
    else stdin.resume();
  };
  let isMuted = false;
  // Node can turn the echo off only together with the terminal's line editing.
  const mute = (isWanted: boolean): void => {
    if (!stdin.isTTY || isWanted === isMuted) return;
    isMuted = isWanted;
    spawnSync("stty", [isMuted ? "-echo" : "echo"], { stdio: ["inherit", "ignore", "ignore"] });
  };
  let finish = (): void => {};
  const run: Run = new Run(program, {
    ...options,
    onOutput(text) {
      if (held === "") setImmediate(flush);
      held += text;
      if (held.length > FLUSH_AT) flush();
    },
    onInput() {
      consumed++;
      mute(false);
    },
    onSettle() {
      mute(run.state === "waiting" && run.isHidden);
      flush();
      flow();
      if (run.isOver) finish();
    },
  });

  const lines = lineSplitter(run);
  stdout.on("drain", flow);
  stdin.on("error", (error) =>
    run.stop({ kind: "start", message: `cannot read the input: ${error.message}` }),
  );
  // Nobody watches a run whose input comes from a pipe or a file.
  if (!stdin.isTTY)
    for (const event of ["data", "end"]) stdin.once(event, () => (run.isPaced = false));
  stdin.on("end", () => lines());
  stdin.on("data", (chunk: Buffer) => {
    lines(chunk);
    flow();
  });
  await new Promise<void>((done) => {
    finish = done;
  });
  stdin.destroy();
  return run;
}

/** Sends the lines of each chunk to the run; called with none, it ends the input. */
function lineSplitter(run: Run): (chunk?: Buffer) => void {
  let decoder: TextDecoder | undefined;
  let partial = "";
  let endsInReturn = false;
  return (chunk) => {
    decoder ??= new TextDecoder(encodingOf(chunk ?? new Uint8Array()));
    const text = decoder.decode(chunk, { stream: !!chunk });
    const lines = (endsInReturn ? text.replace(/^\n/, "") : text).split(LINE_END);
    if (text) endsInReturn = text.endsWith("\r");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) run.send(line);
    if (partial.length > MAX_FILE)
      run.stop({ kind: "flood", message: "an input line is longer than the limit of 64 MB" });
    if (chunk) return;
    if (partial) run.send(partial);
    run.send(null);
  };
}

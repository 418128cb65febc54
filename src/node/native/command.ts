// A native command as a Program.

import { spawnSync } from "node:child_process";
import { RunError } from "../../core/run/failure.js";
import type { FullStdio, Program } from "../../core/stdio/stdio.js";
import { plainText } from "../../core/text/controls.js";
import { messageOf } from "../../core/text/errors.js";
import { type Child, IS_WINDOWS, type Launch, type Launcher } from "./child.js";
import { startOnPipes } from "./on-pipes.js";
import { outputDecoder, terminalTidier } from "./output.js";
import { Typist } from "./typist.js";

export interface NativeCommand extends Pick<Launch, "env" | "mergesStderr"> {
  /** Gets the folder of one run ready. That lasts until `io.signal` is aborted. */
  place(io: FullStdio): Placed;
  readonly tty?: boolean | undefined;
  /** By default, stderr is written to the Run as such. */
  onStderr?(text: string): void;
}

export interface Placed extends Pick<Launch, "command" | "vars" | "isSealed"> {
  readonly cwd: string;
  /** Takes the place of the child's own `exit`. */
  supervise?(child: Child): Promise<number>;
}

/** A plain copy for many runs, since each read of process.env goes to the operating system. */
export function environment(): NodeJS.ProcessEnv {
  // On a pipe, Python on Windows would use the ANSI code page, and crash on what that lacks.
  const encoding = IS_WINDOWS && { PYTHONIOENCODING: "utf-8" };
  return { ...encoding, ...process.env, PYTHONDONTWRITEBYTECODE: "1" };
}

/** Asks C's and Python's libraries to hold no output back, as they would on a pipe. */
export function unbuffered(given: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...given, PYTHONUNBUFFERED: "1" };
  // stdbuf works through the environment. Borrowing that keeps the command the direct child.
  const { stdout } = spawnSync("stdbuf", ["-o0", "env", "-0"], { encoding: "utf8" });
  const settings = (stdout ?? "").matchAll(/(?:^|\0)(LD_PRELOAD|_STDBUF_O)=([^\0]*)/g);
  for (const [, name = "", value] of settings) env[name] = value;
  env.ASAN_OPTIONS = `${env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`;
  return env;
}

export async function launch(
  start: Launcher,
  { place, env, mergesStderr, onStderr }: NativeCommand,
  io: FullStdio,
  onOutput: (bytes: Buffer) => void,
): Promise<Child> {
  // A write throws once the Run has stopped, which also ends the command.
  const untilStopped =
    <Part>(take: (part: Part) => void) =>
    (part: Part): void => {
      try {
        take(part);
      } catch (error) {
        if (!io.signal.aborted) throw error;
      }
    };
  try {
    const { command, supervise, ...placed } = place(io);
    const child = await start({
      ...placed,
      command: [...command, ...io.argv.slice(1)],
      env,
      mergesStderr,
      onStderr: onStderr ?? untilStopped((text: string) => io.write(text, "stderr")),
      onOutput: untilStopped(onOutput),
    });
    if (io.signal.aborted) child.abandon();
    io.signal.addEventListener("abort", child.abandon);
    return supervise ? { ...child, exit: supervise(child) } : child;
  } catch (error) {
    throw new RunError("start", messageOf(error));
  }
}

/** As an autograder runs it: all input is piped in at once, so no turns are seen. */
export function pipedProgram(command: NativeCommand): Program {
  return async (io) => {
    const decode = outputDecoder();
    const child = await launch(startOnPipes, command, io, (bytes) => io.write(decode(bytes)));
    const lines = io.ahead().filter((input) => input !== null);
    if (lines.length > 0) child.type(lines.join("\n"));
    child.type(null);
    return child.exit.finally(() => io.write(decode()));
  };
}

/**
 * As a person runs it: each line is typed when the command waits for it. `prompts` is the output
 * that is expected before each, if any is. `guesses` gets the inputs whose place is not sure.
 */
export function typedProgram(
  command: NativeCommand,
  prompts: readonly string[],
  guesses: number[],
): Program {
  return async (io) => {
    const decode = outputDecoder();
    const tidy = terminalTidier();
    const typist = new Typist(io.signal, prompts, guesses);
    const isLive = io.ahead().length === 0;
    /** After a line is typed on a terminal, output is held until it shows whether that was echoed. */
    let echo: { line: string; held: string } | undefined;
    const print = (output: string, isLast = false): void => {
      let text = output;
      if (echo) {
        echo.held += text;
        const end = echo.held.indexOf("\n") + 1;
        if (end === 0 && !isLast) return;
        const echoed =
          end > 0 && plainText(echo.held.slice(0, end)).trimEnd() === echo.line.trimEnd();
        io.tell({ echoed });
        if (echoed) tidy("\n");
        [text, echo] = [echo.held.slice(echoed ? end : 0), undefined];
      }
      if (command.tty) text = tidy(text);
      if (text) typist.hear(text);
      io.write(text);
    };

    const start = command.tty ? (await import("./on-terminal.js")).startOnTerminal : startOnPipes;
    const child = await launch(start, command, io, (bytes) => print(decode(bytes)));

    const feed = async (): Promise<number> => {
      for (await typist.ready(child); !io.signal.aborted; await typist.ready(child)) {
        print(decode(), true);
        const input = await io.readLine({ hidden: isLive && child.isMuted?.() });
        if (command.tty && input !== null) echo = { line: input, held: "" };
        typist.typed();
        child.type(input);
        if (input === null && !command.tty) break;
      }
      return child.exit;
    };
    return Promise.race([child.exit.finally(() => print(decode(), true)), feed()]);
  };
}

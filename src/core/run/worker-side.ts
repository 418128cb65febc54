// The worker's half of remote.ts: a Run of its own, which tells the other side all that it does.

import type { FullStdio, Program } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { RunError } from "./failure.js";
import type { FromWorker, RunRequest, Source, ToWorker } from "./remote.js";
import { Run } from "./run.js";

type Post = (message: FromWorker) => void;

/** So many writes in a row go out one by one; after that, in blocks. */
const EAGER_WRITES = 50_000;
const BLOCK = 65_536;

/** Gives the listener for the messages that a worker receives. */
export function serveProgram(
  programOf: (source: Source) => Promise<Program>,
  post: Post,
): (message: ToWorker) => void {
  let source: Source;
  let loading: Promise<Program> | undefined;
  let run: Run | undefined;
  let sleepers: (() => void)[] = [];

  function start({ seed, argv, inputs, isPiped }: RunRequest): Run {
    const send = outbox((message) => run === own && post(message));
    const program: Program = async (io) => {
      loading ??= programOf(source).catch((error: unknown) => {
        throw new RunError("start", `cannot load the program: ${messageOf(error)}`);
      });
      const loaded = await loading;
      return io.signal.aborted
        ? 0
        : ((await loaded({ ...reporting(io, send, sleepers), argv, isPiped })) ?? 0);
    };
    const onSettle = (): void => {
      if (own.failure) send(["fail", own.failure.kind, own.failure.message, own.failure.source]);
      else if (own.state === "ended") send(["exit", Number(own.transcript.ending)]);
    };
    sleepers = [];
    const own: Run = new Run(program, { seed, inputs, forget: true, onSettle });
    return own;
  }

  return (message) => {
    if (message[0] === "load") source = message[1];
    else if (message[0] === "start") run = start(message[1]);
    else if (message[0] === "inputs") for (const input of message[1]) run?.send(input);
    else if (message[0] === "slept") sleepers.shift()?.();
    else {
      run?.stop();
      run = undefined;
      post(["free"]);
    }
  };
}

function reporting(io: FullStdio, send: Post, sleepers: (() => void)[]): FullStdio {
  let isSeedAsked = false;
  return {
    ...io,
    write(text, stream) {
      io.write(text, stream);
      send(["write", String(text), stream]);
    },
    readLine(options) {
      send(["read", options?.hidden === true]);
      return io.readLine();
    },
    seed() {
      if (!isSeedAsked) send(["seed"]);
      isSeedAsked = true;
      return io.seed();
    },
    sleep(seconds) {
      send(["sleep", seconds]);
      return new Promise((wake) => sleepers.push(wake));
    },
    tell: (news) => send(["tell", news]),
  };
}

/** Writes go out at once, since the program may hang next, but a flood is gathered into blocks. */
function outbox(post: Post): Post {
  let held: Extract<FromWorker, { 0: "write" }> | undefined;
  let writes = 0;
  const flush = (): void => {
    if (held) post(held);
    held = undefined;
  };
  return (message) => {
    if (message[0] !== "write") {
      flush();
      writes = 0;
      return post(message);
    }
    if (held?.[2] !== message[2]) flush();
    if (held) held[1] += message[1];
    else held = message;
    if (++writes <= EAGER_WRITES || held[1].length >= BLOCK) flush();
  };
}

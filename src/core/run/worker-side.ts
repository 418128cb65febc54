// The worker's half of remote.ts. It tells the other side all that the program does, and the Run
// there enforces the limits. Here a program is only held back once it is past them.

import type { FullStdio, Input, Program, SourceLine } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { MAX_OUTPUT } from "../text/limits.js";
import { failureOf, lineIn, MAX_READS_PAST_END, RunError } from "./failure.js";
import type { FromWorker, OutputPiece, RunRequest, Source, ToWorker } from "./remote.js";

type Post = (message: FromWorker) => void;

/** More writes than a screenful of any program has, and fewer than would keep a page busy. */
const EAGER_WRITES = 50_000;
/** Characters: a flood then takes a few hundred messages. */
const BLOCK = 65_536;

/** Gives the listener for a worker's messages, and for the errors that nothing in it caught. */
export function serveProgram(
  programOf: (source: Source) => Promise<Program>,
  post: Post,
): (message: ToWorker | [action: "crash", error: unknown]) => void {
  let source: Source;
  let loading: Promise<Program> | undefined;
  let channel: Channel | undefined;

  async function run({ io, send }: Channel): Promise<void> {
    const isModule = source.kind === "module";
    loading ??= programOf(source).catch((error: unknown) => {
      throw new RunError("start", `cannot load the program: ${messageOf(error)}`, lineOf(error));
    });
    // To import a module is to run it, so that counts against the time limit.
    if (!isModule) await loading;
    io.tell({ loading: undefined });
    const program = await loading;
    if (io.signal.aborted) return;
    const code = await program(io);
    // The error of a helper that was not awaited is reported only in a later task.
    if (isModule) for (const _ of [1, 2]) await new Promise<void>((done) => setTimeout(done, 0));
    send(["exit", code ?? 0]);
  }

  function lineOf(error: unknown): SourceLine | undefined {
    return source.kind === "module" ? lineIn(source, error) : undefined;
  }

  function fail(failed: Channel | undefined, error: unknown): void {
    const { kind, message, source = lineOf(error) } = failureOf(error);
    failed?.send(["fail", kind, message, source]);
  }

  return (message) => {
    if (message[0] === "load") [source, loading] = [message[1], undefined];
    else if (message[0] === "inputs") channel?.receive(message[1]);
    else if (message[0] === "slept") channel?.sleepers.shift()?.();
    else if (message[0] === "crash") fail(channel, message[1]);
    else if (message[0] === "start") {
      const own = openChannel(message[1], post);
      channel = own;
      run(own).catch((error: unknown) => fail(own, error));
    } else {
      channel?.life.abort();
      post(["free"]);
    }
  };
}

/** One run's connection to the other side. */
interface Channel {
  readonly io: FullStdio;
  readonly send: Post;
  readonly life: AbortController;
  readonly sleepers: (() => void)[];
  receive(inputs: readonly Input[]): void;
}

function openChannel({ seed, argv, inputs, isPiped }: RunRequest, post: Post): Channel {
  const life = new AbortController();
  const send = outbox((message) => life.signal.aborted || post(message));
  const readers: ((input: Input) => void)[] = [];
  const sleepers: (() => void)[] = [];
  let next = 0;
  let printed = 0;
  let readsPastEnd = 0;
  let isSeedAsked = false;

  const deliver = (): void => {
    while (readers.length > 0 && next < inputs.length) {
      // The end of input stays in its place, for all later reads.
      const input = inputs[next] ?? null;
      if (input === null) readsPastEnd++;
      else [next, printed] = [next + 1, 0];
      readers.shift()?.(input);
    }
  };
  const io: FullStdio = {
    argv,
    isPiped,
    givenSeed: seed,
    signal: life.signal,
    write(value, stream) {
      if (life.signal.aborted || printed > MAX_OUTPUT) throw new Error("the run was stopped");
      const text = String(value);
      printed += text.length;
      if (text) send(["write", [[text, stream]]]);
    },
    readLine: (options) =>
      new Promise((reader) => {
        send(["read", options?.hidden === true]);
        readers.push(reader);
        if (readsPastEnd <= MAX_READS_PAST_END) deliver();
      }),
    seed() {
      if (!isSeedAsked) send(["seed"]);
      isSeedAsked = true;
      return seed;
    },
    sleep(seconds) {
      send(["sleep", seconds]);
      return new Promise((wake) => sleepers.push(wake));
    },
    tell: (news) => send(["tell", news]),
    ahead: () => inputs.slice(next),
  };
  const receive = (more: readonly Input[]): void => {
    [inputs, next] = [inputs.slice(next).concat(more), 0];
    deliver();
  };
  return { io, send, life, sleepers, receive };
}

/** Writes go out at once, since the program may hang next, but a flood is gathered into blocks. */
function outbox(post: Post): Post {
  let held: OutputPiece[] = [];
  let size = 0;
  let writes = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    if (size > 0) post(["write", held]);
    clearTimeout(timer);
    [held, size, timer] = [[], 0, undefined];
  };
  return (message) => {
    if (message[0] !== "write") {
      flush();
      if (message[0] === "read") writes = 0;
      return post(message);
    }
    for (const [text, stream] of message[1]) {
      const last = held.at(-1);
      if (last && last[1] === stream) last[0] += text;
      else held.push([text, stream]);
      size += text.length;
    }
    if (++writes <= EAGER_WRITES || size >= BLOCK) flush();
    else timer ??= setTimeout(flush, 0);
  };
}

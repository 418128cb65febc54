// The worker's half of remote.ts.

import type { Input, Stdio } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { ENDLESS_OUTPUT, MAX_OUTPUT } from "../text/limits.js";
import type { FromWorker, ToWorker } from "./remote.js";
import { exitCodeOf, type Runnable } from "./run.js";

type Post = (message: FromWorker) => void;

/** So many writes in a row go out one by one; after that, in blocks. */
const EAGER_WRITES = 5000;
const BLOCK = 65_536;

/** Gives the listener for the messages that a worker receives. */
export function serveProgram<Source>(
  load: (source: Source) => Runnable | Promise<Runnable>,
  post: Post,
): (message: ToWorker<Source>) => Promise<void> {
  const send = outbox(post);
  const readers: ((input: Input) => void)[] = [];
  let queue: Input[] = [];
  let next = 0;
  const take = (): Input => queue[next++] ?? null;

  return async (message) => {
    if ("inputs" in message) {
      queue = queue.slice(next).concat(message.inputs);
      next = 0;
      while (readers.length > 0 && next < queue.length) readers.shift()?.(take());
      return;
    }
    let isSeedAsked = false;
    const io: Stdio = {
      write: (text) => send(["write", String(text)]),
      async readLine() {
        send(["read"]);
        return next < queue.length ? take() : new Promise((reader) => readers.push(reader));
      },
      seed() {
        if (!isSeedAsked) send(["seed"]);
        isSeedAsked = true;
        return message.seed;
      },
    };
    const host = { seed: message.seed, ahead: () => queue.slice(next), onEnd() {} };
    try {
      send(["exit", await exitCodeOf(await load(message.source), io, host)]);
    } catch (error) {
      send(["fail", messageOf(error)]);
    }
  };
}

/**
 * Writes go out at once, since the program may hang next, but a flood is gathered into blocks
 * and cut off at the limit.
 */
function outbox(post: Post): Post {
  let held = "";
  let writes = 0;
  let printed = 0;
  return (message) => {
    if (message[0] === "write") {
      held += message[1];
      printed += message[1].length;
      if (printed > MAX_OUTPUT) throw new Error(ENDLESS_OUTPUT);
      if (++writes > EAGER_WRITES && held.length < BLOCK) return;
    }
    if (held) post(["write", held]);
    held = "";
    if (message[0] === "write") return;
    writes = 0;
    post(message);
  };
}

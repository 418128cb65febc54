// The worker's half of remote.ts: a Run of its own, which tells the other side all that it does.

import type { Program } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";
import { Failure } from "./failure.js";
import type { FromWorker, Source, ToWorker } from "./remote.js";
import { Run } from "./run.js";

type Post = (message: FromWorker) => void;

/** So many writes in a row go out one by one; after that, in blocks. */
const EAGER_WRITES = 5000;
const BLOCK = 65_536;

/** Gives the listener for the messages that a worker receives. */
export function serveProgram(
  programOf: (source: Source) => Promise<Program>,
  post: Post,
): (message: ToWorker) => void {
  const send = outbox(post);
  let run: Run | undefined;

  const reporting =
    (source: Source): Program =>
    async (io) => {
      const program = await programOf(source).catch((error: unknown) => {
        throw new Failure("start", `cannot load the program: ${messageOf(error)}`);
      });
      let isSeedAsked = false;
      const code = await program({
        ...io,
        readLine() {
          send(["read"]);
          return io.readLine();
        },
        seed() {
          if (!isSeedAsked) send(["seed"]);
          isSeedAsked = true;
          return io.seed();
        },
      });
      return code ?? 0;
    };
  const onSettle = (): void => {
    if (run?.failure) send(["fail", run.failure.kind, run.failure.message]);
    else if (run?.isOver) send(["exit", Number(run.transcript.ending)]);
  };

  return ({ start, inputs }) => {
    if (start) {
      const onOutput = (text: string): void => send(["write", text]);
      run = new Run(reporting(start.source), { ...start, forget: true, onOutput, onSettle });
    }
    for (const input of inputs) run?.send(input);
  };
}

/** Writes go out at once, since the program may hang next, but a flood is gathered into blocks. */
function outbox(post: Post): Post {
  let held = "";
  let writes = 0;
  return (message) => {
    if (message[0] === "write") {
      held += message[1];
      if (++writes > EAGER_WRITES && held.length < BLOCK) return;
    }
    if (held) post(["write", held]);
    held = "";
    if (message[0] === "write") return;
    writes = 0;
    post(message);
  };
}

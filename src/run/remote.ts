// A program in a worker, which can be ended even in the middle of an endless loop.

import type { Input } from "../stdio/stdio.js";
import { ENDLESS_OUTPUT, MAX_OUTPUT } from "../text/limits.js";
import type { HostedProgram } from "./run.js";

/** To the worker: first its program and seed, then inputs each time that it has run out. */
export type ToWorker<Source> = { source: Source; seed: number } | { inputs: Input[] };

/** From the worker: each thing that the program does, in order. */
export type FromWorker =
  | [action: "write", text: string]
  | [action: "read"]
  | [action: "seed"]
  | [action: "exit", code: number]
  | [action: "fail", cause: string];

export interface WorkerLink<Source> {
  postMessage(message: ToWorker<Source>): void;
  terminate(): unknown;
}

export type Spawn<Source> = (listener: (message: FromWorker) => void) => WorkerLink<Source>;

export function remoteProgram<Source>(source: Source, spawn: Spawn<Source>): HostedProgram {
  return {
    start: (io, host) =>
      new Promise<number>((resolve, reject) => {
        let sentAhead = 0;
        const perform = async (message: FromWorker): Promise<void> => {
          if (message[0] === "write") io.write(message[1]);
          else if (message[0] === "seed") io.seed();
          else if (message[0] === "exit") resolve(message[1]);
          else if (message[0] === "fail") reject(new Error(message[1]));
          else {
            const input = await io.readLine();
            if (sentAhead-- > 0) return;
            const ahead = host.ahead();
            sentAhead = ahead.length;
            worker.postMessage({ inputs: [input, ...ahead] });
          }
        };
        let performed = Promise.resolve();
        const worker = spawn((message) => {
          performed = performed.then(() => perform(message)).catch(reject);
        });
        host.onEnd(() => worker.terminate());
        worker.postMessage({ source, seed: host.seed });
      }),
  };
}

/** So many writes in a row go out one by one; after that, in blocks. */
const EAGER_WRITES = 5000;
const BLOCK = 16_384;

/**
 * The worker's side of `postMessage`. Writes go out at once, since the program may hang next,
 * but a flood is gathered into blocks and cut off at the limit.
 */
export function outbox(post: (message: FromWorker) => void): (message: FromWorker) => void {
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

// A program in a worker, which can be ended even in the middle of an endless loop.

import type { Input } from "../stdio/stdio.js";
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

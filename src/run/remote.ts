// A program in a worker, which can be ended even in the middle of an endless loop.

import type { Input, Program } from "../stdio/stdio.js";
import { Failure } from "./failure.js";

/** What a worker makes its program from. */
export type Source = { kind: "module"; url: string } | { kind: "wasi"; module: WebAssembly.Module };

/** To the worker: its program with the inputs so far, then more each time that it has run out. */
export type ToWorker = { start?: { source: Source; seed: number }; inputs: Input[] };

/** From the worker: each thing that the program does, in order. */
export type FromWorker =
  | [action: "write", text: string]
  | [action: "read"]
  | [action: "seed"]
  | [action: "exit", code: number]
  | [action: "fail", kind: Failure["kind"], message: string];

export interface WorkerLink {
  postMessage(message: ToWorker): void;
  terminate(): unknown;
}

export type Spawn = (listener: (message: FromWorker) => void) => WorkerLink;

export function remoteProgram(source: Source, spawn: Spawn): Program {
  return (io) =>
    new Promise<number>((resolve, reject) => {
      const inputs = io.ahead();
      let sentAhead = inputs.length;
      const perform = async (message: FromWorker): Promise<void> => {
        if (message[0] === "write") io.write(message[1]);
        else if (message[0] === "seed") io.seed();
        else if (message[0] === "exit") resolve(message[1]);
        else if (message[0] === "fail") reject(new Failure(message[1], message[2]));
        else {
          const input = await io.readLine();
          if (sentAhead-- > 0) return;
          const ahead = io.ahead();
          sentAhead = ahead.length;
          worker.postMessage({ inputs: [input, ...ahead] });
        }
      };
      let performed = Promise.resolve();
      const worker = spawn((message) => {
        performed = performed.then(() => perform(message)).catch(reject);
      });
      io.signal.addEventListener("abort", () => worker.terminate());
      worker.postMessage({ start: { source, seed: io.givenSeed }, inputs });
    });
}

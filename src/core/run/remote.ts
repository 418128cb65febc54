// A program in a worker, which can be ended even in the middle of an endless loop. Starting a
// worker costs far more than a short run, so one that is not stuck serves the next run too.

import type { FullStdio, Input, News, Program } from "../stdio/stdio.js";
import { type Failure, RunError } from "./failure.js";

/** What a worker makes its program from. The engine itself runs the first two. */
export type Source =
  | { kind: "module"; url: string }
  | { kind: "wasi"; module: WebAssembly.Module; files?: Script["files"] | undefined }
  | Script;

/** A program for a language's own runtime. `main` is among the files; others may lie beside `url`. */
export interface Script {
  kind: "script";
  /** The language's id. */
  language: string;
  main: string;
  files: ReadonlyMap<string, Uint8Array>;
  url?: string;
}

export interface RunRequest {
  seed: number;
  argv: readonly string[];
  inputs: Input[];
  isPiped: boolean;
}

/** To the worker. It is sent the inputs so far, and more each time that it has run out. */
export type ToWorker =
  | [action: "load", source: Source]
  | [action: "start", start: RunRequest]
  | [action: "inputs", inputs: Input[]]
  | [action: "slept"]
  | [action: "stop"];

/** From the worker: each thing that the program does, in order. "free" answers "stop". */
export type FromWorker =
  | [action: "write", text: string, stream: "stderr" | undefined]
  | [action: "read", hidden: boolean]
  | [action: "seed"]
  | [action: "sleep", seconds: number]
  | [action: "tell", news: News]
  | [action: "exit", code: number]
  | [action: "fail", kind: Failure["kind"], message: string, source?: Failure["source"]]
  | [action: "free"];

export interface WorkerLink {
  postMessage(message: ToWorker): void;
  terminate(): unknown;
  /** In Node: whether the worker keeps the process alive. */
  ref?(): void;
  unref?(): void;
}

type Listener = (message: FromWorker) => void;

export type Spawn = (listener: Listener) => WorkerLink;

interface Worker {
  readonly link: WorkerLink;
  listener?: Listener;
  /** It is busy with a start that the next run needs too, so it is not stuck. */
  isLoading?: boolean;
}

/** A worker that has not answered "stop" after so long is taken to be in an endless loop. */
const STUCK_MS = 250;

export function remoteProgram(source: Source, spawn: Spawn): Program {
  const spare: Promise<Worker | undefined>[] = [];

  function hire(): Worker {
    const link = spawn((message) => {
      if (message[0] === "tell" && "loading" in message[1]) worker.isLoading = !!message[1].loading;
      worker.listener?.(message);
    });
    const worker: Worker = { link };
    worker.link.postMessage(["load", source]);
    return worker;
  }

  return async (io) => {
    const worker = (await spare.pop()) ?? hire();
    // An ES module would keep its variables from one run to the next.
    let isReusable = source.kind !== "module";
    const release = (): void => {
      if (isReusable) spare.push(free(worker));
      else worker.link.terminate();
    };
    if (io.signal.aborted) return void release();
    io.signal.addEventListener("abort", release);
    return runIn(worker, io).catch((error: unknown) => {
      isReusable = false;
      throw error;
    });
  };
}

function runIn(worker: Worker, io: FullStdio): Promise<number> {
  return new Promise((resolve, reject) => {
    const inputs = io.ahead();
    let sentAhead = inputs.length;
    const post = (message: ToWorker): void => {
      if (!io.signal.aborted) worker.link.postMessage(message);
    };
    const perform = async (message: FromWorker): Promise<void> => {
      if (io.signal.aborted) return;
      if (message[0] === "write") io.write(message[1], message[2]);
      else if (message[0] === "seed") io.seed();
      else if (message[0] === "tell") io.tell(message[1]);
      else if (message[0] === "exit") resolve(message[1]);
      else if (message[0] === "fail") reject(new RunError(message[1], message[2], message[3]));
      else if (message[0] === "sleep") {
        await io.sleep(message[1]);
        post(["slept"]);
      } else if (message[0] === "read") {
        const input = await io.readLine({ hidden: message[1] });
        if (sentAhead-- > 0) return;
        const ahead = io.ahead();
        sentAhead = ahead.length;
        post(["inputs", [input, ...ahead]]);
      }
    };
    let performed = Promise.resolve();
    worker.listener = (message) => {
      performed = performed.then(() => perform(message)).catch(reject);
    };
    worker.link.ref?.();
    post(["start", { seed: io.givenSeed, argv: io.argv, inputs, isPiped: io.isPiped }]);
  });
}

/** Stops the worker's run. Gives the worker once it is free, or nothing if it had to be ended. */
function free(worker: Worker): Promise<Worker | undefined> {
  return new Promise((resolve) => {
    const giveUp = (): void => {
      if (worker.isLoading) timer = setTimeout(giveUp, STUCK_MS);
      else {
        worker.link.terminate();
        resolve(undefined);
      }
    };
    let timer = setTimeout(giveUp, STUCK_MS);
    worker.listener = ([action]) => {
      if (action !== "free") return;
      clearTimeout(timer);
      worker.link.unref?.();
      resolve(worker);
    };
    worker.link.postMessage(["stop"]);
  });
}

// A program in a worker, which can be ended even in the middle of an endless loop. Starting a
// worker costs far more than a short run, so one that is not stuck serves the next run too,
// also that of another program in its language.

import type { FullStdio, Input, News, Program } from "../stdio/stdio.js";
import { type Failure, RunError } from "./failure.js";

/** What a worker makes its program from. The engine itself runs the first two. */
export type Source =
  | { kind: "module"; url: string; name: string }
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
  /** For a check: it tells the lines that print, loop or fail. */
  isTraced?: boolean | undefined;
}

export type OutputPiece = [text: string, stream: "stderr" | undefined];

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
  | [action: "write", pieces: OutputPiece[]]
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
  /** It is busy with a start that the next run needs too, or its run is over. */
  cannotBeStuck: boolean;
}

/** A worker that no run uses. It is undefined if it turns out to be stuck. */
interface Spare {
  readonly spawn: Spawn;
  /** Undefined if it has run nothing yet. */
  readonly source?: Source;
  readonly worker: Promise<Worker | undefined>;
}

/** A worker that has not answered "stop" after so long is taken to be in an endless loop. */
const STUCK_MS = 250;
/** One that is still loading is asked so often: for longer than a slow line takes to bring Python. */
const MAX_PATIENCE = 2400;

/** Of all programs, the oldest first. */
const spares: Spare[] = [];

/** Programs with the same `spawn` share their workers. Beyond `maxSpares`, the oldest are ended. */
export function remoteProgram(source: Source, spawn: Spawn, maxSpares = Infinity): Program {
  return async (io) => {
    // The time limit starts only once the worker says that it has.
    io.tell({ loading: "" });
    const spare = takeSpare(source, spawn);
    const used = await spare?.worker;
    const worker = used ?? hire(spawn);
    if (!used || spare?.source !== source) worker.link.postMessage(["load", source]);
    // An ES module would keep its variables from one run to the next.
    let isReusable = source.kind !== "module";
    const release = (): void => {
      if (!isReusable) return void worker.link.terminate();
      spares.push({ spawn, source, worker: free(worker) });
      while (spares.length > maxSpares) spares.shift()?.worker.then((old) => old?.link.terminate());
    };
    if (io.signal.aborted) return void release();
    io.signal.addEventListener("abort", release);
    return runIn(worker, io).catch((error: unknown) => {
      isReusable = false;
      throw error;
    });
  };
}

/** Starts a worker for a run that is to come, unless there is a spare. */
export function hireAhead(spawn: Spawn): void {
  if (!spares.some((spare) => spare.spawn === spawn))
    spares.push({ spawn, worker: free(hire(spawn)) });
}

/** The latest that has run this program, or else one that has started its language or none. */
function takeSpare(source: Source, spawn: Spawn): Spare | undefined {
  const languageOf = (each: Source): string => (each.kind === "script" ? each.language : each.kind);
  const able = spares.filter(
    (spare) => spare.spawn === spawn && languageOf(spare.source ?? source) === languageOf(source),
  );
  const best = able.findLast((spare) => spare.source === source) ?? able.at(-1);
  return best && spares.splice(spares.indexOf(best), 1)[0];
}

function hire(spawn: Spawn): Worker {
  const link = spawn((message) => {
    if (message[0] === "exit") worker.cannotBeStuck = true;
    if (message[0] === "tell" && "loading" in message[1])
      worker.cannotBeStuck = message[1].loading !== undefined;
    worker.listener?.(message);
  });
  const worker: Worker = { link, cannotBeStuck: true };
  return worker;
}

function runIn(worker: Worker, io: FullStdio): Promise<number> {
  return new Promise((resolve, reject) => {
    const inputs = io.ahead();
    let sentAhead = inputs.length;
    const post = (message: ToWorker): void => {
      if (!io.signal.aborted) worker.link.postMessage(message);
    };
    // A read holds up no later message: a timer may print or fail while the program waits.
    let openReads = 0;
    const read = async (hidden: boolean): Promise<void> => {
      const reading = io.readLine({ hidden });
      if (sentAhead > 0) return void sentAhead--;
      openReads++;
      const input = await reading;
      const ahead = --openReads > 0 ? [] : io.ahead();
      sentAhead = ahead.length;
      post(["inputs", [input, ...ahead]]);
    };
    let wake: (() => void) | undefined;
    let hasFlooded = false;
    const perform = async (message: FromWorker): Promise<void> => {
      if (io.signal.aborted) return;
      if (message[0] === "write") for (const piece of message[1]) io.write(...piece);
      else if (message[0] === "read") void read(message[1]);
      else if (message[0] === "seed") io.seed();
      else if (message[0] === "tell") io.tell(message[1]);
      else if (message[0] === "exit") resolve(message[1]);
      else if (message[0] === "fail") reject(new RunError(message[1], message[2], message[3]));
      else if (message[0] === "sleep" && !hasFlooded) {
        await new Promise<void>((done) => {
          wake = done;
          io.sleep(message[1]).then(done);
        });
        post(["slept"]);
      }
    };
    let performed = Promise.resolve();
    worker.listener = (message) => {
      // The flood may be one of sleeps, which would keep its failure from ever being shown.
      hasFlooded ||= message[0] === "fail" && message[1] === "flood";
      if (hasFlooded) wake?.();
      performed = performed.then(() => perform(message)).catch(reject);
    };
    worker.link.ref?.();
    post(["start", { seed: io.givenSeed, argv: io.argv, inputs, isPiped: io.isPiped }]);
  });
}

/** Stops the worker's run. Gives the worker once it is free, or nothing if it had to be ended. */
function free(worker: Worker): Promise<Worker | undefined> {
  return new Promise((resolve) => {
    let patience = MAX_PATIENCE;
    const giveUp = (): void => {
      clearTimeout(timer);
      worker.link.terminate();
      resolve(undefined);
    };
    const look = (): void => {
      if (worker.cannotBeStuck && patience-- > 0) timer = setTimeout(look, STUCK_MS);
      else giveUp();
    };
    let timer = setTimeout(look, STUCK_MS);
    worker.listener = ([action, kind]) => {
      // The next run starts a worker of its own, and hears why that fails.
      if (action === "fail" && kind === "start") giveUp();
      if (action !== "free") return;
      clearTimeout(timer);
      worker.link.unref?.();
      resolve(worker);
    };
    worker.link.postMessage(["stop"]);
  });
}

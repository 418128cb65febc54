// From a student's files to a run of each sample. The files are built and run only in workers.

import { zipSync } from "fflate";
import { Failure } from "../../core/run/failure.js";
import { remoteProgram, type Source } from "../../core/run/remote.js";
import type { Program } from "../../core/stdio/stdio.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import { doubtAboutClear, pythonError } from "../../judge/explain/explain.js";
import { isAccepted } from "../../judge/verdict/compare.js";
import { type Outcome, runAs, stderrOf } from "../../judge/verdict/outcome.js";
import { isSource } from "../../languages/c/names.js";
import { checkFiles, type Files } from "../../languages/machine/folder.js";
import { compileWasi } from "../../languages/wasi/module.js";
import { besideScript, startWorker } from "../parts.js";
import { spawner } from "../platform.js";
import type { Built } from "./build.js";
import { mainModule } from "./project.js";
import type { Checked, Sample } from "./state.js";

export interface Watcher {
  readonly signal: AbortSignal;
  progress(text: string): void;
  result(checked: Partial<Checked>): void;
}

/** Seconds from one read to the next. A program that has hung once gets less patience. */
const TIMEOUTS = { first: 10, later: 3 };
const STDERR_KEPT = 2000;
/** Of endless output, so many characters are kept. */
const MAX_KEPT = 100_000;
const MAX_REMARKS = 20_000;

export async function runSamples(
  files: Files,
  samples: readonly Sample[],
  watcher: Watcher,
): Promise<void> {
  checkFiles(files);
  const made = [...files.keys()].some(isSource)
    ? await built(files, watcher)
    : { source: asPython(files, watcher), doubts: [] };
  if (!made) return;
  const { source, doubts } = made;
  const program = remoteProgram(source, spawner(startWorker, watcher.signal));
  let runs: Checked["runs"] = [];
  for (const sample of samples) {
    if (watcher.signal.aborted) return;
    watcher.progress(`Running ${sample.name}…`);
    const hasHung = runs.some(({ outcome }) => outcome.failure?.kind === "timeout");
    const outcome = await runPiped(
      sample.transcript,
      program,
      TIMEOUTS[hasHung ? "later" : "first"],
      watcher,
    );
    runs = [
      ...runs,
      { sample, outcome: { ...outcome, doubts: [...doubts, ...(outcome.doubts ?? [])] } },
    ];
    watcher.result({ runs });
  }
}

function asPython(files: Files, { result }: Watcher): Source {
  const main = mainModule(files);
  const packed = {
    ...Object.fromEntries(files),
    "__main__.py": files.get(main) ?? new Uint8Array(),
  };
  result({ program: { name: "program.pyz", bytes: zipSync(packed, { level: 0 }) } });
  return { kind: "python", main, files };
}

/** It keeps the compiler loaded between builds. */
let idleBuilder: Worker | undefined;

async function built(
  files: Files,
  { signal, progress, result }: Watcher,
): Promise<{ source: Source; doubts: string[] } | undefined> {
  const builder = idleBuilder ?? new Worker(besideScript(`sample-run-build.js?${BUILD}`));
  idleBuilder = undefined;
  const end = (): void => builder.terminate();
  signal.addEventListener("abort", end);
  const answer = await new Promise<Built>((resolve, reject) => {
    builder.onmessage = ({ data }: MessageEvent<Built | { progress: string }>) =>
      "progress" in data ? progress(data.progress) : resolve(data);
    builder.onerror = (event) => {
      event.preventDefault();
      end();
      reject(
        new Error(
          event.message?.replace(/^.*?Error: /, "") ?? "sample-run-build.js is missing or blocked",
        ),
      );
    };
    builder.postMessage(files);
  });
  signal.removeEventListener("abort", end);
  idleBuilder = builder;
  const remarks = answer.remarks.slice(0, MAX_REMARKS);
  if ("error" in answer) return void result({ error: answer.error, remarks });
  result({ remarks, program: { name: "program.wasm", bytes: answer.module } });
  return {
    source: { kind: "wasi", module: await compileWasi(answer.module) },
    doubts: answer.doubts,
  };
}

/** As an autograder runs it: the input ends after the sample's, and only stdout and the exit code count. */
async function runPiped(
  sample: Transcript,
  program: Program,
  timeout: number,
  { progress }: Watcher,
): Promise<Outcome> {
  let errors = "";
  let doubt: string | undefined;
  const inputs = [...inputsOf(sample), ...(sample.ending === "wait" ? [] : [null])];
  const { transcript, failure: stop } = await runAs(sample, program, {
    inputs,
    timeout,
    piped: true,
    onOutput(text, stream) {
      if (!stream) return;
      doubt ??= doubtAboutClear(errors + text);
      errors = (errors + text).slice(-STDERR_KEPT);
    },
    onNews: (news) => "loading" in news && progress(news.loading ?? "Running…"),
  });
  if (stop?.kind === "start") throw stop;
  const error =
    transcript.ending !== 0 && transcript.ending !== sample.ending && pythonError(errors);
  const failure = stop ?? (error ? new Failure("crash", error) : undefined);
  const piped: Outcome = {
    transcript: failure
      ? { ...transcript, output: transcript.output.slice(0, MAX_KEPT) }
      : transcript,
    seen: "stdout",
    failure: failure && plain(failure),
    stderr: stderrOf(errors),
    doubts: doubt ? [doubt] : [],
  };
  if (stop || (transcript.ending === sample.ending && isAccepted(sample, piped, {}))) return piped;
  const shown = await runAs(sample, program, { inputs, timeout });
  return shown.failure ? piped : { ...piped, onTerminal: { ...shown, seen: "stdout" } };
}

/** The history would keep an Error without its kind. */
function plain({ name, kind, message }: Failure): Failure {
  return { name, kind, message };
}

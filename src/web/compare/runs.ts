// From a student's files to a run of each sample. The files are built and run only in workers.

import type { Failure } from "../../core/run/failure.js";
import type { Program } from "../../core/stdio/stdio.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import { doubtAboutClear, pythonError } from "../../judge/explain/explain.js";
import { isAccepted } from "../../judge/verdict/compare.js";
import { type Outcome, runAs, stderrOf } from "../../judge/verdict/outcome.js";
import { load } from "../../languages/load.js";
import { checkFiles, type Files } from "../../languages/machine/folder.js";
import { builderOf, isCode } from "../../languages/table.js";
import { buildProject } from "../build.js";
import { loadPart, startWorker } from "../parts.js";
import { pagePlatform } from "../platform.js";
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
  const language = [...files.keys()].map(builderOf).find(Boolean);
  if (!language) throw new Error("pick the program's source file too");
  const project = {
    files: new Map([...files].filter(([name]) => isCode(name))),
    sources: [...files.keys()].filter((name) => builderOf(name) === language),
    data: new Map([...files].filter(([name]) => !isCode(name))),
    isSubmission: true,
  };
  const built = await buildProject(language, project, watcher.progress, watcher.signal);
  if ("error" in built)
    return watcher.result({ error: built.error, remarks: built.messages.slice(0, MAX_REMARKS) });
  const { bytes, advice, differences: doubts } = built;
  const name = `program${language.sources.output}`;
  watcher.result({ remarks: advice.slice(0, MAX_REMARKS), program: { name, bytes } });
  const platform = pagePlatform({ load: loadPart, worker: startWorker }, watcher.signal);
  const program = load(name, { ...platform, read: async () => bytes });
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
  const failure: Failure | undefined =
    stop ?? (error ? { kind: "crash", message: error } : undefined);
  const piped: Outcome = {
    transcript: failure
      ? { ...transcript, output: transcript.output.slice(0, MAX_KEPT) }
      : transcript,
    seen: "stdout",
    failure,
    stderr: stderrOf(errors),
    doubts: doubt ? [doubt] : [],
  };
  if (stop || (transcript.ending === sample.ending && isAccepted(sample, piped, {}))) return piped;
  const shown = await runAs(sample, program, { inputs, timeout });
  return shown.failure ? piped : { ...piped, onTerminal: { ...shown, seen: "stdout" } };
}

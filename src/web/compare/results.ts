// Draws what came of a student's files: a row for each sample. A row that is there is left alone.

import { formatTranscript } from "../../core/transcript/text.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { cite } from "../../judge/explain/source.js";
import type { Verdict } from "../../judge/explain/verdict.js";
import { judgeSeen } from "../../judge/judge.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Flags } from "../../judge/text/flags.js";
import { create, find } from "../dom.js";
import { type Mark, marksIn } from "../editor/marks.js";
import { besideScript } from "../parts.js";
import { drawBeyond } from "./beyond.js";
import { drawComparison, drawLine, marksOf, sentenceFor } from "./comparison.js";
import { markLines } from "./desk.js";
import { type Checked, chosenFlags, isOutdated, state } from "./state.js";
import type { Task } from "./task.js";

interface ResultRow {
  readonly element: HTMLDetailsElement;
  /** The flags that it was judged under. */
  letters?: string | undefined;
  /** Undefined for an optional sample that the program does not attempt. */
  verdict?: Verdict | undefined;
  sentence?: string | undefined;
}

/** Characters of the compiler's messages. One slip in a template can bring megabytes. */
const MAX_MESSAGES = 20_000;

const section = find(document, "#source");
const rows = new WeakMap<Outcome, ResultRow>();
let marked = "";

export function drawResults(task: Task, isRunning: boolean): void {
  const checked: Checked = state.checked ?? { files: new Map(), runs: [] };
  const isOld = isOutdated();
  const samples = [...task.samples, ...state.opened];
  const unrun = isRunning ? "…" : "Not checked yet";
  const judged: ResultRow[] = [];
  const elements = samples.map((sample, index) => {
    const run = checked.runs[index];
    // After a reload, the course's sample may be another than the one that was run.
    if (!run || JSON.stringify(run.sample) !== JSON.stringify(sample))
      return create("p", { className: "unchecked" }, drawName(sample), " ", unrun);
    const isNew = !rows.has(run.outcome);
    const row = rowOf(sample, run.outcome, chosenFlags(task));
    const isAmiss = ({ verdict }: ResultRow): boolean => !!verdict && verdict.kind !== "match";
    if (isNew) row.element.open = isAmiss(row) && !judged.some(isAmiss);
    drawSummary(row, sample, isOld);
    judged.push(row);
    return row.element;
  });
  for (const error of task.errors)
    elements.push(create("p", { className: "unchecked" }, `Not checked: ${error}`));
  const list = find(section, "#runs");
  elements.forEach((element, index) => {
    const old = list.children[index];
    if (!old) list.append(element);
    else if (old !== element) old.replaceWith(element);
  });

  const verdicts = judged.flatMap(({ verdict }) => verdict ?? []);
  const total = elements.length - (judged.length - verdicts.length);
  if (!isRunning) drawProgress(isOld ? "Edited: check again" : scoreOf(verdicts, total), checked);
  find(section, "#progress").className = isRunning ? "running" : "";
  drawBuild(checked, isOld);
  if (isOld) find(section, "#player").replaceChildren();
  drawBeyond(isOld ? undefined : checked.beyond, chosenFlags(task), showTerminal);
  const compilers = marksIn(checked.messages ?? "");
  const isError = ({ severity }: Mark): boolean => severity === "error";
  const marks = [...compilers.filter(isError), ...verdicts.flatMap(marksOf)];
  marks.push(...compilers.filter((mark) => !isError(mark)));
  if (marked !== JSON.stringify(marks)) markLines(marks);
  marked = JSON.stringify(marks);
}

/** It is said at the editor too, from where a narrow screen does not show the results. */
export function drawProgress(text: string, { error }: Partial<Checked> = {}): void {
  const progress = find(section, "#progress");
  // A screen reader would say it again at each key.
  if (progress.textContent !== text) progress.textContent = text;
  find(section, "#outcome").textContent = text || (error ? "Not checked: see above" : "");
}

function scoreOf(verdicts: readonly Verdict[], total: number): string {
  if (verdicts.length === 0) return "";
  const count = (wanted: Verdict["kind"]): number =>
    verdicts.filter(({ kind }) => kind === wanted).length;
  const unsure = count("unsure") > 0 ? `, ${count("unsure")} unsure` : "";
  return `Matching: ${count("match")} of ${total}${unsure}`;
}

let drawnBuild: unknown[] = [];

function drawBuild(checked: Checked, isOld: boolean): void {
  const { error, messages = "", choice = "", program, files } = checked;
  const play = find(section, "#play");
  play.hidden = !program || isOld;
  play.onclick = () => showTerminal();
  find(section, "#choice").textContent = choice;
  if (drawnBuild[0] === error && drawnBuild[1] === messages && drawnBuild[2] === isOld) return;
  drawnBuild = [error, messages, isOld];
  const lead = isOld ? "Before your edit" : "Not checked";
  const text = messages && create("pre", { tabIndex: 0 }, messages.slice(0, MAX_MESSAGES));
  const first = marksIn(messages).find(({ severity }) => severity === "error");
  const cited = cite(first, { code: files });
  find(section, "#refusal").replaceChildren(
    ...(error
      ? [
          create("p", { role: "alert" }, `${lead}: ${error.replace(/(?<![.?])$/, ".")}`),
          cited ? drawLine(cited, "The first error is at") : "",
          text,
        ]
      : []),
  );
  find(section, "#warnings").replaceChildren(
    ...(!error && text ? [create("h3", {}, "The compiler warns"), text] : []),
  );
}

function drawName({ name }: Sample): HTMLElement {
  return create("b", { className: "name" }, name);
}

function rowOf(sample: Sample, outcome: Outcome, flags: Flags): ResultRow {
  const row = rows.get(outcome) ?? { element: create("details") };
  if (rows.has(outcome) && row.letters === state.letters) return row;
  rows.set(outcome, row);
  const { verdict, message } = judgeSeen(sample, outcome, flags).result;
  const onclick = (): void => showTerminal(outcome.transcript);
  row.element.replaceChildren(
    create("summary"),
    verdict ? drawComparison(verdict, sample, outcome) : "",
    create("button", { type: "button", className: "replay", onclick }, "Replay this run"),
  );
  const sentence = verdict ? sentenceFor(verdict) : message;
  return Object.assign(row, { verdict, sentence, letters: state.letters });
}

/** After an edit the verdict goes. The mistakes stay, since the student is working through them. */
function drawSummary(
  { element, verdict, sentence = "" }: ResultRow,
  sample: Sample,
  isOld: boolean,
): void {
  if (isOld) delete element.dataset.verdict;
  else element.dataset.verdict = verdict?.kind ?? "skipped";
  const words = isOld ? "Not checked since your edit" : sentence;
  find(element, "summary").replaceChildren(drawName(sample), " ", words);
}

/** Replays a run, which can be taken over, or without one starts the program. */
function showTerminal(run?: Transcript): void {
  const { program } = state.checked ?? {};
  if (!program) return;
  const terminal = document.createElement("sample-run");
  terminal.setAttribute(
    "program",
    `${URL.createObjectURL(new Blob([program.bytes]))}#${program.name}`,
  );
  terminal.autofocus = true;
  terminal.toggleAttribute("autoplay", !!run);
  if (run) terminal.append(create("pre", {}, formatTranscript(run)));
  const player = find(section, "#player");
  player.replaceChildren(terminal);
  if (!customElements.get("sample-run")) {
    document.head.append(create("script", { src: besideScript("sample-run.js").href }));
  }
  player.scrollIntoView({ block: "center" });
}

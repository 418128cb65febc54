// The half of the page that takes a student's source files and shows a verdict for each sample.

import { messageOf } from "../../core/text/errors.js";
import { formatTranscript } from "../../core/transcript/text.js";
import { inputsOf, type Transcript } from "../../core/transcript/transcript.js";
import { judge } from "../../judge/judge.js";
import type { Sample } from "../../judge/sample.js";
import type { Outcome } from "../../judge/verdict/outcome.js";
import type { Language } from "../../languages/language.js";
import type { Files } from "../../languages/machine/folder.js";
import { builderOf, isCode, LANGUAGES } from "../../languages/table.js";
import { create, find } from "../dom.js";
import { besideScript, loadPart } from "../parts.js";
import { drawComparison, sentenceFor, verdictOn } from "./comparison.js";
import { type Checked, change, chosenFlags, state } from "./state.js";

const isProgram = (name: string): boolean => !!builderOf(name)?.download;

const ADVICE = {
  crash: "Your program crashed. Look at what it does just after the last line that it printed.",
  timeout:
    "Your program never finished, so it was stopped. Look for a loop whose condition stays true.",
  flood:
    "Your program is in an endless loop, so it was stopped. Look for a loop whose condition stays true.",
  start: "",
  read: "Your program asks for more input than this sample has. Look for one read too many, or a loop that goes round once too often.",
  exit: "Your program ended with another exit code than the sample. That comes from an error, or from what main returns.",
};

const [status, results] = [find(document, "#progress"), find(document, "#results")];
const offered = offer();
let files: Files = new Map();
let job = new AbortController();
let isRunning = false;
let listed: { samples: readonly Sample[]; unread: readonly string[] } = { samples: [], unread: [] };

/** The samples to check, and why any others could not be read. */
export function listSamples(samples: readonly Sample[], unread = listed.unread): void {
  listed = { samples, unread };
  drawSource();
}

/** Shows this half, if the site has a compiler or Python. */
async function offer(): Promise<Language[]> {
  const has = async ({ download }: Language): Promise<boolean> => {
    if (!download) return false;
    const url = besideScript(`sample-run-${download.option}/LICENSE.txt`);
    const response = await fetch(url, { method: "HEAD" }).catch(() => undefined);
    return !!response?.ok && !response.headers.get("content-type")?.includes("html");
  };
  const found = await Promise.all(LANGUAGES.map(has));
  const languages = LANGUAGES.filter((_, index) => found[index]);
  const section = find(document, "#source");
  find(section, "#endings").textContent = languages
    .flatMap(({ sources }) => [
      ...(sources?.endings.slice(0, 2) ?? []),
      ...(sources?.companions?.slice(0, 1) ?? []),
    ])
    .join(", ");
  if (languages.length > 0) section.hidden = false;
  else section.remove();
  return languages;
}

/** New sources take the place of the old ones. Headers and data files stay. */
export async function checkSource(picked: Files): Promise<void> {
  const names = [...picked.keys()];
  const wanted = names.filter(isProgram).map(builderOf)[0];
  if (wanted && !(await offered).includes(wanted)) {
    throw new Error(
      `This site cannot run ${wanted.name}. Run your program yourself, and paste its output.`,
    );
  }
  files = new Map([...[...files].filter(([name]) => !wanted || !isProgram(name)), ...picked]);
  job.abort();
  job = new AbortController();
  const { signal } = job;
  isRunning = true;
  const added = names.some(isCode) ? [] : names;
  let checked: Checked = { names: [...files.keys()], added, runs: [] };
  const result = (more: Partial<Checked>): void => {
    if (signal.aborted) return;
    checked = { ...checked, ...more };
    change({ checked });
    drawSource();
  };
  const progress = (text: string): void => {
    if (!signal.aborted) status.textContent = text;
  };
  find(document, "#player").replaceChildren();
  result({});
  progress("Starting…");
  try {
    const { open } = await loadPart<typeof import("./workshop.js")>("source");
    const opened = await open({ files }, progress, signal);
    if ("error" in opened) result({ error: opened.error, remarks: opened.messages });
    else {
      result({ remarks: opened.advice, program: opened.program });
      for (const sample of listed.samples) {
        if (signal.aborted) return;
        progress(`Running ${sample.name}…`);
        const judged = await judge(sample, opened.target, chosenFlags());
        if (!judged.outcome) throw new Error(judged.result.message);
        result({ runs: [...checked.runs, { sample, outcome: judged.outcome }] });
      }
    }
  } catch (error) {
    result({ error: messageOf(error) });
  }
  progress("");
  if (signal.aborted) return;
  isRunning = false;
  results.append(...drawUnchecked());
  (results.querySelector("[open] summary") ?? results).scrollIntoView({ block: "nearest" });
}

export function drawSource(): void {
  const { names = [], added = [], error, remarks = "", program, runs = [] } = state.checked ?? {};
  const drawn = runs.map(({ sample, outcome }) => drawRun(sample, outcome));
  const first = drawn.find(({ dataset }) => dataset.verdict !== "match");
  if (first) first.open = true;
  const play = create(
    "button",
    { type: "button", onclick: () => showTerminal() },
    "Play your program",
  );
  results.replaceChildren(
    names.length > 0
      ? create("p", { className: "files" }, `Your files: ${names.join(", ")}`, program ? play : "")
      : "",
    added.length > 0 ? create("p", { role: "alert" }, addedNote(added, names)) : "",
    error ? create("p", { role: "alert" }, `Not checked: ${error}.`) : "",
    remarks ? create("pre", { tabIndex: 0 }, remarks) : "",
    ...drawn,
    ...drawUnchecked(),
  );
}

function addedNote(added: readonly string[], names: readonly string[]): string {
  const were = (files: readonly string[]): string =>
    `${files.join(", ")} ${files.length > 1 ? "were" : "was"}`;
  const sources = names.filter(isProgram);
  const again = sources.length > 0 ? `, and ${were(sources)} run again` : "";
  return `${were(added)} added as data for your program to read${again}. To check an output file, use "Open an output file…" below.`;
}

/** A row for each sample that has no run, once none is on its way. */
function drawUnchecked(): HTMLElement[] {
  const { checked } = state;
  if (!checked || checked.error || isRunning) return [];
  const keyOf = (sample: Sample): string => JSON.stringify(sample);
  const done = new Set(checked.runs.map(({ sample }) => keyOf(sample)));
  const reasons = listed.samples
    .filter((sample) => !done.has(keyOf(sample)))
    .map(({ name }) => `${name}. Choose your files again to check it.`);
  return [...reasons, ...listed.unread].map((reason) =>
    create("p", { className: "unchecked" }, create("b", {}, "Not checked: "), reason),
  );
}

function drawRun({ name, transcript }: Sample, outcome: Outcome): HTMLDetailsElement {
  const verdict = verdictOn(transcript, outcome);
  const advice = verdict.passed ? "" : adviceOn(transcript, outcome);
  const onclick = (): void => showTerminal(outcome.transcript);
  const details = create(
    "details",
    {},
    create("summary", {}, create("b", { className: "name" }, name), " ", sentenceFor(verdict)),
    advice && create("p", {}, advice),
    create("button", { type: "button", onclick }, "Replay this run"),
    drawComparison(verdict),
  );
  details.dataset.verdict = verdict.kind;
  return details;
}

function adviceOn(sample: Transcript, { transcript, failure }: Outcome): string {
  const isReadPast = inputsOf(transcript).includes(null) && !inputsOf(sample).includes(null);
  const ending = failure
    ? ADVICE[failure.kind]
    : transcript.ending !== sample.ending && !isReadPast
      ? ADVICE.exit
      : "";
  return `${isReadPast ? ADVICE.read : ""} ${ending}`.trim();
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
  const player = find(document, "#player");
  player.replaceChildren(terminal);
  if (!customElements.get("sample-run")) {
    document.head.append(create("script", { src: besideScript("sample-run.js").href }));
  }
  player.scrollIntoView({ block: "center" });
}

// The half of the page that takes a student's files, and checks them whenever they change.

import { onceLoaded } from "../../core/once.js";
import { messageOf } from "../../core/text/errors.js";
import { stdoutOf } from "../../core/transcript/transcript.js";
import { isSame } from "../../judge/intake.js";
import { judgeSeen, observe } from "../../judge/judge.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import type { Language } from "../../languages/language.js";
import { checkFiles, type Files } from "../../languages/machine/folder.js";
import { builderOf, isCode, LANGUAGES } from "../../languages/table.js";
import { find } from "../dom.js";
import { besideScript, loadPart } from "../parts.js";
import { goBeyond } from "./beyond.js";
import { drawDesk, giveFiles, keepingPlace, openDesk, placeOf } from "./desk.js";
import { type Brought, isZip, type Picked, readPicked } from "./picking.js";
import { drawProgress, drawResults } from "./results.js";
import { type Checked, change, chosenFlags, ownFiles, state } from "./state.js";
import { loadGiven, type Task } from "./task.js";

/** How often the files on disk are looked at. A browser tells a page of no save. */
const WATCH_MS = 500;
/** Characters of endless output that are kept: far more than a report looks at. */
const MAX_KEPT = 100_000;

const section = find(document, "#source");
const watched = new Map<string, Required<Picked>>();
let task: Task;
let offered: readonly Language[] = [];
const allSamples = (): Sample[] => [...task.samples, ...state.opened];
const fetchGiven = onceLoaded(() => loadGiven(task, allSamples()));
let job: AbortController | undefined;

/** Shows this half if the course allows it, and the site has the compiler or the runtime. */
export async function openSource(loaded: Task): Promise<void> {
  task = loaded;
  const { selfCheck = "source", language, provide = [], files = [] } = task.assignment ?? {};
  const allowed = LANGUAGES.filter(({ id }) => selfCheck === "source" && id === (language ?? id));
  const found = await Promise.all(allowed.map(isOnSite));
  offered = allowed.filter((_, index) => found[index]);
  if (offered.length === 0) return section.remove();
  section.hidden = false;
  find(section, "#endings").textContent = offered
    .flatMap(({ sources }) => [...(sources?.endings.slice(0, 2) ?? []), sources?.companions?.[0]])
    .filter(Boolean)
    .join(", ");
  const names = [...provide, ...files].map(({ path }) => path);
  openDesk(names, { onCheck: check, onRemove: remove, onEdit: drawSource });
  drawSource();
  setTimeout(watch, WATCH_MS);
}

export function drawSource(): void {
  if (offered.length === 0) return;
  keepingPlace(() => drawResults(task, !!job));
  const sources = [...state.files.keys()].filter(isCode);
  const isWatched = sources.length > 0 && sources.every((name) => watched.has(name));
  find(section, "#watching").hidden = !isWatched;
  find(section, "#watch").hidden =
    isWatched || sources.length === 0 || !("showOpenFilePicker" in window);
}

async function isOnSite({ download }: Language): Promise<boolean> {
  if (!download) return false;
  const url = besideScript(`sample-run-${download.option}/LICENSE.txt`);
  const response = await fetch(url, { method: "HEAD" }).catch(() => undefined);
  return !!response?.ok && !response.headers.get("content-type")?.includes("html");
}

/** A folder or a zip is the whole program. A loose file takes the place of the one of its name. */
export async function takeFiles(picked: readonly Picked[]): Promise<void> {
  const read = await readPicked(picked);
  const isWhole =
    picked.some(({ path }) => path.includes("/") || isZip(path)) &&
    read.some(({ path }) => isCode(path));
  // Two files that come together are two files, even if they are called "part.c" and "part-2.c".
  const placed = (path: string): string =>
    isWhole || read.some((other) => other.path === placeOf(path)) ? path : placeOf(path);
  const brought = read.map((each) => ({ ...each, path: placed(each.path) }));
  const names = brought.map(({ path }) => path);
  const sources = names.filter(builderOf);
  const languages = sources.flatMap((name) => builderOf(name) ?? []);
  if (offered.length === 0 || (languages[0] && !languages.some((one) => offered.includes(one)))) {
    const name = languages[0]?.name ?? "source files";
    throw new Error(
      `This page cannot run ${name}. Run your program yourself, and paste its output.`,
    );
  }
  if (names.length === 0) throw new Error("There is no source file or data in that.");
  const staying = [...state.files].filter(([name]) => !isWhole || names.includes(name));
  checkFiles(new Map([...staying, ...brought.map(({ path, bytes }) => [path, bytes] as const)]));
  if (isWhole && !keepOnly(names)) return;
  if (sources.length > 0) change({ newest: sources.filter((name) => builderOf(name)?.download) });
  put(brought);
  if (!names.some(isCode))
    say(
      `Added as data for your program to read: ${names.join(", ")}. To check a file of output, use "Open an output file…" below.`,
    );
  if (find(section, ".drop").getBoundingClientRect().top < 0) section.scrollIntoView();
}

function put(brought: readonly Brought[]): void {
  const [files, edits] = [new Map(state.files), new Map(state.edits)];
  const kept: string[] = [];
  for (const { path, file, handle, bytes } of brought) {
    if (handle) watched.set(path, { path, file, handle });
    else watched.delete(path);
    files.set(path, bytes);
    const edit = edits.get(path);
    const question = `Use the ${path} from your computer? Your edit in this page will be lost.`;
    if (edit && !isSame(edit, bytes) && !confirm(question)) kept.push(path);
    else edits.delete(path);
  }
  change({ files, edits });
  drawDesk(brought.find(({ path }) => isCode(path))?.path);
  check();
  if (kept.length > 0)
    say(
      `These verdicts are for your edit of ${kept.join(", ")}, not for the file on your computer.`,
    );
}

/** Says whether it was done: the student may want to keep an edit of one of the others. */
function keepOnly(names: readonly string[]): boolean {
  const lost = [...state.edits.keys()].filter((name) => !names.includes(name));
  if (lost[0] && !confirm(`Remove ${lost.join(", ")}? Your edit in this page will be lost.`))
    return false;
  const kept = (files: Files): Files =>
    new Map([...files].filter(([name]) => names.includes(name)));
  for (const name of watched.keys()) if (!names.includes(name)) watched.delete(name);
  change({ files: kept(state.files), edits: kept(state.edits) });
  return true;
}

function remove(name: string): void {
  if (!keepOnly([...state.files.keys()].filter((other) => other !== name))) return;
  drawDesk();
  find(section, "[name=source]").focus({ preventScroll: true });
  check();
}

/** Checks again when a file has been saved on the student's disk. */
async function watch(): Promise<void> {
  const saved: Brought[] = [];
  // A tab in the background cannot ask whether to give up an edit.
  for (const known of document.hidden && state.edits.size > 0 ? [] : [...watched.values()]) {
    try {
      const file = await known.handle.getFile();
      if (file.lastModified === known.file.lastModified && file.size === known.file.size) continue;
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (watched.get(known.path) === known) saved.push({ ...known, file, bytes });
    } catch {
      // Many editors save by taking the file away for a moment.
    }
  }
  if (saved.length > 0) put(saved);
  setTimeout(watch, WATCH_MS);
}

function say(text: string): void {
  keepingPlace(() => find(section, "#notice").replaceChildren(text));
}

/** Builds the files as they now stand, and runs every sample. It stops the check before it. */
async function check(): Promise<void> {
  job?.abort();
  job = state.files.size > 0 ? new AbortController() : undefined;
  say("");
  keepingPlace(() => find(section, "#player").replaceChildren());
  const unchecked = { files: ownFiles(), runs: [] };
  change({ checked: job && unchecked });
  drawSource();
  if (!job) return;
  const { signal } = job;
  const show = (more: Partial<Checked>): void => {
    if (signal.aborted) return;
    change({ checked: { ...unchecked, ...state.checked, ...more } });
    drawSource();
  };
  const progress = (text: string): void => {
    if (!signal.aborted) keepingPlace(() => drawProgress(text));
  };
  progress("Starting…");
  await runAll(signal, show, progress).catch((error: unknown) => show({ error: messageOf(error) }));
  if (signal.aborted) return;
  job = undefined;
  drawSource();
}

async function runAll(
  signal: AbortSignal,
  show: (more: Partial<Checked>) => void,
  progress: (text: string) => void,
): Promise<void> {
  const [files, newest] = [ownFiles(), state.newest];
  const [{ open }, [provided, data]] = await Promise.all([
    loadPart<typeof import("./workshop.js")>("source"),
    givenFiles(),
  ]);
  const { language: id, names = [], timeout } = task.assignment ?? {};
  const expected = { language: offered.find((each) => each.id === id), names, provided, data };
  const opened = await open([files, expected, newest], progress, signal, timeout);
  if ("error" in opened) return show(opened);
  const { target, ...built } = opened;
  show(built);
  let runs: Checked["runs"] = [];
  for (const sample of allSamples()) {
    signal.throwIfAborted();
    progress(`Running ${sample.name}…`);
    const outcome = (await observe(sample, target)) as Outcome;
    runs = [...runs, { sample, outcome: shortened(outcome) }];
    show({ runs });
  }
  const [url, flags] = [task.assignment?.beyond, chosenFlags(task)];
  const passes = ({ sample, outcome }: Checked["runs"][number]): boolean =>
    judgeSeen(sample, outcome, flags).result.status === "passed";
  if (!url || !runs.every(passes)) return;
  progress("Trying other runs…");
  // The verdicts stand, whatever comes of this.
  const found = await goBeyond(url, target, flags, signal).catch((error: unknown) => {
    if (!signal.aborted) say(`No run beyond the samples was tried: ${messageOf(error)}`);
  });
  const differing = found?.differing && {
    ...found.differing,
    outcome: shortened(found.differing.outcome),
  };
  if (found) show({ beyond: { ...found, ...(differing && { differing }) } });
}

async function givenFiles(): Promise<[provided: Files, data: Files]> {
  const both = await (task.assignment ? fetchGiven() : loadGiven(task, allSamples()));
  giveFiles(new Map(both.flatMap((files) => [...files])));
  return both;
}

/** Of a run that was stopped, only the start, so that it fits in the tab's history. */
function shortened(outcome: Outcome): Outcome {
  if (!outcome.failure) return outcome;
  const transcript = {
    ...outcome.transcript,
    output: outcome.transcript.output.slice(0, MAX_KEPT),
  };
  const { length } = stdoutOf(transcript);
  return { ...outcome, transcript, origins: outcome.origins?.filter(({ at }) => at <= length) };
}

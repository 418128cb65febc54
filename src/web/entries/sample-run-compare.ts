// compare.html: its title and flags, and which half of the page each file is for.

import { messageOf } from "../../core/text/errors.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { FLAGS } from "../../judge/text/flags.js";
import { isCode } from "../../languages/table.js";
import { drawPaste, openPaste, takeOutput } from "../compare/paste.js";
import { chosen, dropped, isZip, listAll, type Picked } from "../compare/picking.js";
import { drawSource, openSource, takeFiles } from "../compare/source.js";
import { change, state } from "../compare/state.js";
import { loadTask, type Task, withStarterCode } from "../compare/task.js";
import { create, find } from "../dom.js";
import { readFile } from "../files.js";

declare function showOpenFilePicker(options: { multiple: true }): Promise<FileSystemHandle[]>;

let task: Task;
const ready = loadTask().then((loaded) => {
  task = loaded;
  const { assignment, isGame, errors } = task;
  const course = find(document, ".course");
  if (isGame) course.replaceChildren(create("a", { href: "index.html" }, "Sample Run"));
  if (assignment) {
    course.textContent = "Check my program";
    find(document, "h1").textContent = assignment.title;
    document.title = `Check my program · ${assignment.title}`;
  }
  const flags = assignment?.flags ?? new URLSearchParams(location.search).get("flags");
  find(document, "#link-error").textContent = [...errors, ...openFlags(flags)].join("\n");
  openPaste(task);
  return openSource(task);
});

addEventListener("hashchange", () => location.reload());
for (const picker of ["[name=source]", "[name=folder]"])
  onPick(picker, (...files) => takeFiles(chosen(files)));
onPick("#transcript-file", async (file) => takeSample(file, await readFile(file, parseTranscript)));
onPick("#output-file", (file) =>
  isCode(file.name) ? takeFiles(chosen([file])) : takeOutput(file),
);
find(document, "#watch").onclick = async () => {
  // It rejects if the student closes it.
  const handles = await showOpenFilePicker({ multiple: true }).catch(() => undefined);
  if (handles) attempt(async () => takeFiles(await listAll(handles)));
};
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
// Before the editor sees it, which would put the file's text into the one that it shows.
addEventListener("drop", onDrop, { capture: true });

/** `set` are the letters that staff gave, if they gave any. Gives what is wrong with them. */
function openFlags(set: string | null): string[] {
  const panel = find<HTMLDetailsElement>(document, "#flags");
  change({ letters: state.letters ?? set ?? "" });
  const boxes = Object.values(FLAGS).map(({ letter, meaning }) => {
    const checked = !!state.letters?.includes(letter);
    const box = create("input", { type: "checkbox", value: letter, checked });
    find(panel, "div").append(
      create("label", {}, box, create("code", {}, `-${letter}`), ` ${meaning}`),
    );
    return box;
  });
  const drawSummary = (): void => {
    if (set === null) return;
    const isAsSet = boxes.every(({ checked, value }) => checked === set.includes(value));
    const ticked = boxes.flatMap(({ checked, value }) => (checked ? `-${value}` : []));
    const whose = isAsSet ? "as your course has set them" : "not as your course has set them";
    find(panel, "summary").textContent = `Options, ${whose}: ${ticked.join(" ") || "none"}`;
    // A verdict under other flags than the autograder's must not look like its verdict.
    find(document, "#own-flags").hidden = isAsSet;
  };
  panel.open = set === null;
  panel.onchange = () => {
    change({ letters: boxes.flatMap(({ checked, value }) => (checked ? value : [])).join("") });
    drawSummary();
    drawPaste();
    drawSource();
  };
  drawSummary();
  const letters = boxes.map(({ value }) => value);
  const unknown = set?.match(new RegExp(`[^-, ${letters.join("")}]`))?.[0];
  return unknown ? [`There is no flag "${unknown}"; the flags are ${letters.join(", ")}.`] : [];
}

function onDrop(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  const isIn = (selector: string): boolean =>
    event.target instanceof Element && !!event.target.closest(selector);
  if (isIn("sample-run")) return;
  event.preventDefault();
  event.stopPropagation();
  const listing = dropped(event.dataTransfer);
  listing.catch(() => {});
  const isSource = ({ path }: Picked): boolean => isCode(path) || isZip(path) || path.includes("/");
  attempt(async () => {
    const picked = await listing;
    const file = picked[0]?.file;
    if (!file || isIn("#source") || picked.some(isSource)) return takeFiles(picked);
    // Any text is a transcript, but only one with typed input cannot be the student's output.
    const transcript =
      isIn("#expected") && (await readFile(file, parseTranscript).catch(() => undefined));
    return transcript && transcript.turns.length > 0
      ? takeSample(file, transcript)
      : takeOutput(file);
  });
}

function onPick(selector: string, take: (file: File, ...more: File[]) => Promise<void>): void {
  const picker = find<HTMLInputElement>(document, selector);
  picker.onchange = () => {
    const [file, ...more] = picker.files ?? [];
    // Choosing the same file again, after a fix, must count as a change.
    picker.value = "";
    if (file) attempt(() => take(file, ...more));
  };
}

async function attempt(action: () => Promise<void>): Promise<void> {
  const problem = find(document, "#problem");
  problem.textContent = "";
  await ready.then(action).catch((error: unknown) => {
    problem.textContent = messageOf(error);
    problem.scrollIntoView({ block: "nearest" });
  });
}

function takeSample({ name }: File, transcript: Transcript): void {
  const opened = [...state.opened, withStarterCode({ file: name, name, transcript }, task)];
  change({ opened, chosen: task.samples.length + opened.length - 1 });
  drawPaste();
  drawSource();
}

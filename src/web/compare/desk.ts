// The student's files, and the editor in which they can try a fix.

import type { SourceLine } from "../../core/stdio/stdio.js";
import { LINE_END } from "../../core/text/decode.js";
import { messageOf } from "../../core/text/errors.js";
import { MB } from "../../core/text/limits.js";
import { isSame, isVersionOf } from "../../judge/intake.js";
import type { Files } from "../../languages/machine/folder.js";
import { isCode } from "../../languages/table.js";
import { create, find } from "../dom.js";
import type { Editor } from "../editor/editor.js";
import type { Mark } from "../editor/marks.js";
import { loadPart } from "../parts.js";
import { movedLine } from "./moved.js";
import { change, ownFiles, state } from "./state.js";

export interface DeskEvents {
  onCheck(): void;
  onEdit(): void;
  onRemove(name: string): void;
}

/** No student's source comes near this. A larger file would slow every key. */
const MAX_EDITED = MB;

const [list, desk] = [find(document, "#files"), find(document, "#desk")];
let events: DeskEvents;
let givenNames: readonly string[] = [];
let given: Files = new Map();
let editor: Promise<Editor> | undefined;
let shown: string | undefined;
/** With the line numbers of the files as they were checked. */
let marks: readonly Mark[] = [];

/** `names` are the course's own files. */
export function openDesk(names: readonly string[], listeners: DeskEvents): void {
  givenNames = names;
  events = listeners;
  find(desk, "#check").onclick = events.onCheck;
  find(desk, "#download").onclick = download;
  addEventListener("beforeunload", (event) => {
    change({});
    if (state.edits.size > 0) event.preventDefault();
  });
  drawDesk();
}

/** Lets the editor show the course's files, once they have been fetched. */
export function giveFiles(files: Files): void {
  given = files;
  drawDesk();
}

const bytesOf = (name = ""): Uint8Array | undefined => given.get(name) ?? ownFiles().get(name);

export function canShow(name: string | undefined): name is string {
  return !!name && isCode(name) && (bytesOf(name)?.length ?? Infinity) <= MAX_EDITED;
}

/** Shows that file if it can be shown, or else the one that was. */
export function drawDesk(wanted?: string): void {
  shown = [wanted, shown, ...state.newest, ...state.files.keys()].find(canShow);
  if (state.files.size === 0) shown = undefined;
  drawList();
  desk.hidden = !shown;
  const [name, bytes] = [shown, bytesOf(shown)];
  if (!name || !bytes) return;
  withEditor((editor) => {
    editor.show(name, bytes, !!whyReadOnly(name));
    drawMarks(editor);
  });
}

function drawMarks(editor: Editor): void {
  const own = marks.filter(({ file }) => file === shown);
  editor.mark(own.map((mark) => ({ ...mark, line: lineNow(mark) })));
}

/** Where a line of the files that were checked stands after the edits since. */
function lineNow({ file, line }: SourceLine): number {
  const [checked, now] = [state.checked?.files.get(file), bytesOf(file)];
  if (!checked || !now || checked === now) return line;
  const linesOf = (bytes: Uint8Array): string[] => new TextDecoder().decode(bytes).split(LINE_END);
  return movedLine(linesOf(checked), linesOf(now), line - 1) + 1;
}

/** On a narrow screen the results stand above the editor. It stays still while `draw` changes them. */
export function keepingPlace(draw: () => void): void {
  const { top } = desk.getBoundingClientRect();
  const isBelow = top >= find(document, "#results").getBoundingClientRect().bottom;
  const isInUse = desk.matches(":focus-within, :hover") ? top < innerHeight : top < innerHeight / 2;
  draw();
  if (isBelow && isInUse && !desk.hidden) scrollBy(0, desk.getBoundingClientRect().top - top);
}

/** Turns to the first mark, unless the student is typing. */
export function markLines(given: readonly Mark[]): void {
  marks = given.map((mark) => ({ ...mark, file: placeOf(mark.file) }));
  const [first] = marks;
  const turns = first && canShow(first.file) && !desk.querySelector(".cm-focused");
  if (turns) drawDesk(first.file);
  if (!shown) return;
  withEditor((editor) => {
    drawMarks(editor);
    if (turns) editor.reveal(lineNow(first));
  });
}

/** Where a file of this name is among the student's: "grid (1).c" may stand for "lib/grid.c". */
export function placeOf(path: string): string {
  const isTwin = (name: string): boolean =>
    path.includes("/")
      ? `/${name}`.endsWith(`/${path}`)
      : isVersionOf(path, name) || isVersionOf(name, path);
  const [twin, other] = [...state.files.keys()].filter(isTwin);
  return twin && !other && !given.has(path) ? twin : path;
}

export function goToLine({ file: name, line }: SourceLine): void {
  const file = placeOf(name);
  drawDesk(file);
  if (shown === file) withEditor((editor) => editor.goTo(lineNow({ file, line })));
}

function withEditor(use: (editor: Editor) => void): void {
  const place = find(desk, "#editor");
  editor ??= loadPart<typeof import("../editor/editor.js")>("edit").then(({ openEditor }) => {
    place.replaceChildren();
    return openEditor(place, { onChange, onRun: events.onCheck });
  });
  editor.then(use, (error: unknown) => {
    editor = undefined;
    place.textContent = `The editor did not load: ${messageOf(error)}`;
  });
}

function onChange(name: string, bytes: Uint8Array): void {
  const edits = new Map(state.edits).set(name, bytes);
  const files = new Map(state.files);
  if (isSame(bytes, files.get(name))) {
    edits.delete(name);
    // The editor tells a file from another by its very bytes.
    files.set(name, bytes);
  }
  change({ files, edits }, { save: false });
  drawList();
  events.onEdit();
}

function download(): void {
  const bytes = bytesOf(shown);
  if (!shown || !bytes) return;
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  create("a", { href, download: shown.replace(/.*\//, "") }).click();
  const edits = new Map(state.edits);
  if (edits.delete(shown)) change({ edits, files: new Map(state.files).set(shown, bytes) });
  drawList();
}

function drawList(): void {
  const focused = list.querySelector(":focus")?.ariaLabel;
  list.replaceChildren(
    ...[...state.files.keys()].map((name) => {
      const onclick = (): void => events.onRemove(name);
      const ariaLabel = `Remove ${name}`;
      const remove = create("button", { type: "button", ariaLabel, onclick }, "×");
      return drawFile(name, state.edits.has(name) ? "edited" : "", remove);
    }),
    ...givenNames.map((name) => drawFile(name, "from your course", "")),
  );
  for (const button of list.querySelectorAll("button"))
    if (focused && button.ariaLabel === focused) button.focus();
  find(desk, "#shown").textContent = shown ?? "";
  find(desk, "#unsaved").textContent = state.edits.has(shown ?? "")
    ? "This edit is only in this page. Download the file to keep it."
    : (whyReadOnly(shown) ??
      "Try a fix here. Ctrl+Enter checks it. Esc and then Tab leaves the editor.");
}

function whyReadOnly(name = ""): string | undefined {
  if (given.has(name)) return "This file is your course's, and cannot be changed.";
  // Saving it would damage every character that could not be read.
  const isOdd = new TextDecoder().decode(state.files.get(name)).includes("\ufffd");
  return isOdd ? "To change this file here, first save it as UTF-8 in your own editor." : undefined;
}

function drawFile(name: string, label: string, remove: Node | string): HTMLElement {
  const onclick = (): void => drawDesk(name);
  const title =
    canShow(name) && shown
      ? create("button", { type: "button", ariaLabel: `Show ${name}`, onclick }, name)
      : create("span", {}, name);
  const ariaCurrent = String(name === shown);
  return create("li", { ariaCurrent }, title, label && create("i", {}, ` ${label}`), remove, " ");
}

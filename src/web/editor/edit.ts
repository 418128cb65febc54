// <sample-run edit>: the program's source in an editor, and the Program that is made of it.

import { onceLoaded } from "../../core/once.js";
import { RunError } from "../../core/run/failure.js";
import type { FullStdio, Program } from "../../core/stdio/stdio.js";
import { messageOf } from "../../core/text/errors.js";
import { builderOf, builtName, loadFile, runnerOf } from "../../languages/table.js";
import { buildProject } from "../build.js";
import { create, styleSheet } from "../dom.js";
import type { Parts } from "../element/loader/contract.js";
import type { Frame } from "../element/loader/frame.js";
import css from "./edit.css";
import { openEditor } from "./editor.js";
import { marksIn } from "./marks.js";

/** An element that is moved, as by a slide show, starts anew. Its edit must outlast that. */
const edits = new WeakMap<Element, { url: string; bytes: Uint8Array }>();

export function edit(frame: Frame, parts: Parts, signal: AbortSignal): Program {
  const url = new URL(frame.host.program ?? "", document.baseURI).href;
  const name = decodeURIComponent(new URL(url).pathname.replace(/.*\//, ""));
  // Only a language with a Download is built in a page.
  const language = [builderOf(name)].find((each) => each?.download);
  const edited = (): Uint8Array | undefined => {
    const last = edits.get(frame.host);
    return last?.url === url ? last.bytes : undefined;
  };
  /** The source as it was at the last Ctrl+Enter, and what is made of it. */
  let taken = edited();
  let making: Promise<Program> | undefined;
  let latest: FullStdio | undefined;

  const run = (): void => {
    if (taken !== edited()) making = undefined;
    taken = edited();
    frame.send({ type: "rerun" });
  };
  const { code, messages } = addPanel(frame, name, run, signal);

  const open = onceLoaded(async () => {
    try {
      const platform = (await parts.load("programs")).pagePlatform(parts, signal);
      if (!language?.download) throw new Error("edit needs a program that is a source file");
      const bytes = await platform.read(url);
      const editor = await openEditor(code, {
        onChange: (_, bytes) => edits.set(frame.host, { url, bytes }),
        onRun: run,
      });
      editor.show(name, taken ?? bytes);
      signal.addEventListener("abort", () => editor.destroy());
      return { platform, editor, bytes };
    } catch (error) {
      messages.textContent = `${name}: ${messageOf(error)}`;
      throw error;
    }
  });

  async function make(): Promise<Program> {
    const { platform, editor, bytes } = await open();
    const source = (taken ?? bytes).slice();
    const report = (text: string): void => {
      messages.textContent = text;
      editor.mark(marksIn(text));
    };
    report("");
    if (!language || runnerOf(name))
      return loadFile(url, { ...platform, read: async () => source });
    const project = { files: new Map([[name, source]]), sources: [name] };
    const onProgress = (loading: string): void => latest?.tell({ loading });
    const built = await buildProject(language, project, { home: parts.home, signal, onProgress });
    report("error" in built ? built.messages : built.advice);
    if ("error" in built) throw new Error(built.error);
    return loadFile(builtName(name), { ...platform, read: async () => built.bytes });
  }

  // The panel shows a failure, and a run tries again.
  open().catch(() => {});
  return async (io) => {
    latest = io;
    // While it is loading, a run's time limit does not count.
    io.tell({ loading: "" });
    making ??= make();
    const own = making;
    const program = await own.catch((error: unknown) => {
      if (making === own) making = undefined;
      throw new RunError("start", `${name}: ${messageOf(error)}`);
    });
    io.tell({ loading: undefined });
    return io.signal.aborted ? 0 : ((await program(io)) ?? 0);
  };
}

function addPanel(
  { shadow }: Frame,
  name: string,
  run: () => void,
  signal: AbortSignal,
): { code: HTMLElement; messages: HTMLElement } {
  const button = create("button", { type: "button", onclick: run }, "Run (Ctrl+Enter)");
  const code = create("div", { className: "source-code" });
  const messages = create("pre", { className: "source-messages", tabIndex: 0 });
  const bar = create("div", { className: "source-bar" }, name, button);
  const panel = create("div", { className: "source" }, bar, code, messages);
  // A slide show would take the space bar and the arrows for its own.
  for (const type of ["keydown", "keypress", "keyup"])
    panel.addEventListener(type, (event) => event.stopPropagation());
  const onKey = (event: Event): void => {
    const { key, ctrlKey, metaKey, target } = event as KeyboardEvent;
    if (key !== "Enter" || !(ctrlKey || metaKey) || code.contains(target as Node)) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  shadow.addEventListener("keydown", onKey, { capture: true, signal });
  shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, styleSheet(css)];
  shadow.append(panel);
  signal.addEventListener("abort", () => panel.remove());
  return { code, messages };
}

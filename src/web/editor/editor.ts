// The source editor of compare.html and of <sample-run edit>.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Line } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { hasEnding, LANGUAGES } from "../../languages/table.js";
import { look } from "./look.js";
import type { Mark } from "./marks.js";

export interface EditorEvents {
  /** The file as it now stands, with the line endings and byte-order mark that it came with. */
  onChange(name: string, bytes: Uint8Array): void;
  /** Ctrl+Enter, or Cmd+Enter. */
  onRun(): void;
}

interface Syntax {
  readonly endings: readonly string[];
  readonly syntax: Extension;
}

/** `parent` must be in its document or shadow tree already, which then gets the styles. */
export async function openEditor(parent: Element, events: EditorEvents): Promise<Editor> {
  // A language that a page can build has a syntax.ts in its folder.
  const syntaxes = LANGUAGES.filter(({ download }) => download).map(async ({ id, sources }) => ({
    endings: [...(sources?.endings ?? []), ...(sources?.companions ?? [])],
    syntax: (await import(`../../languages/${id}/syntax.ts`)).default(),
  }));
  return new Editor(parent, events, await Promise.all(syntaxes));
}

/** Shows one file at a time, and keeps the cursor and the undo history of each. */
export class Editor {
  readonly #view: EditorView;
  readonly #events: EditorEvents;
  readonly #syntaxes: readonly Syntax[];
  readonly #files = new Map<string, { bytes: Uint8Array; state: EditorState }>();
  #name = "";
  #marks: readonly Mark[] = [];

  constructor(parent: Element, events: EditorEvents, syntaxes: readonly Syntax[]) {
    this.#syntaxes = syntaxes;
    this.#events = events;
    this.#view = new EditorView({ parent });
  }

  show(name: string, bytes: Uint8Array, isReadOnly = false): void {
    const last = this.#files.get(this.#name);
    if (last) last.state = this.#view.state;
    const known = this.#files.get(name);
    const isSame = known?.bytes === bytes;
    if (isSame && name === this.#name) return;
    const file = isSame ? known : { bytes, state: this.#stateOf(name, bytes, isReadOnly) };
    this.#files.set(name, file);
    this.#name = name;
    this.#view.setState(file.state);
    this.mark(this.#marks);
  }

  /** Takes the place of all earlier marks, in every file. */
  mark(marks: readonly Mark[]): void {
    this.#marks = marks;
    const own = marks.filter(({ file }) => file === this.#name);
    const diagnostics = [
      ...new Map(own.map((mark) => [mark.line + mark.message, mark])).values(),
    ].map(({ line, severity, message }) => {
      const { text, to } = this.#line(line);
      return { from: to - text.trimStart().length, to, severity, message };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Brings a line into the editor's own view, and leaves the page where it is. */
  reveal(line: number): void {
    const { from } = this.#line(line);
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3,
      write: (top, view) => view.scrollDOM.scrollTo({ top }),
    });
  }

  /** Puts the cursor at the start of a line's text. */
  goTo(line: number): void {
    const { text, to } = this.#line(line);
    const anchor = to - text.trimStart().length;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  #line(number: number): Line {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  #stateOf(name: string, bytes: Uint8Array, isReadOnly: boolean): EditorState {
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const start = text.startsWith("\ufeff") ? "\ufeff" : "";
    const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    const changed = ({ doc }: EditorState): void => {
      const bytes = new TextEncoder().encode(start + doc.sliceString(0, doc.length, lineEnd));
      this.#files.set(name, { bytes, state: this.#view.state });
      this.#events.onChange(name, bytes);
    };
    const run = (): boolean => {
      this.#events.onRun();
      return true;
    };
    return EditorState.create({
      doc: text.slice(start.length),
      extensions: [
        look,
        this.#syntaxes.find(({ endings }) => hasEnding(name, endings))?.syntax ?? [],
        lineNumbers(),
        highlightActiveLine(),
        history(),
        bracketMatching(),
        indentOnInput(),
        // Python refuses a file that mixes two kinds of indentation.
        indentUnit.of(/^(?:\t| {2,4})(?=\S)/m.exec(text)?.[0] ?? "    "),
        keymap.of([
          { key: "Mod-Enter", run },
          { key: "Ctrl-Enter", run },
          indentWithTab,
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ "aria-label": `Source of ${name}`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state)),
      ],
    });
  }
}

// From what a page shows to an Outcome. Output can be turned into a screen in two ways, by xterm.js
// and line by line, and they disagree on tabs, wide characters and a moving cursor. So no text from
// one is ever compared with text from the other: xterm.js shows that the page draws its run rightly,
// and that run is what is compared with the transcript.

import type { Failure } from "../../core/run/failure.js";
import { SCROLLBACK } from "../../core/text/limits.js";
import { quote } from "../../core/text/visible.js";
import { commandLineOf, screenOf, type Transcript } from "../../core/transcript/transcript.js";
import { type Outcome, textOutcome } from "../../judge/outcome.js";
import { bufferText } from "../../player/tty/emulator.js";

export interface PageState {
  /** The terminal's screen and scrollback. */
  readonly text: string;
  readonly run: Transcript;
  readonly size: { readonly columns?: string; readonly rows?: string };
}

export async function screenOutcome(
  expected: Transcript,
  { text, run, size }: PageState,
  failure: Failure | undefined,
): Promise<Outcome> {
  // A transcript that was written from the screen needs no model at all.
  const command = commandLineOf(run);
  if (text === command + screenOf(expected)) {
    return { ...textOutcome(text.slice(command.length), "screen", run.ending), failure };
  }
  failure ??= misdrawn(text, await draw(command + screenOf(run), size));
  return { transcript: run, seen: "screen", failure };
}

async function draw(text: string, { columns, rows }: PageState["size"]): Promise<string> {
  const { default: xterm } = await import("@xterm/headless");
  // As it loads, the addon reads its tables from the start of a Buffer's memory. With a Buffer
  // that shares Node's pool it reads other bytes, and may never end.
  const { poolSize } = Buffer;
  Buffer.poolSize = 0;
  const { default: unicode } = await import("@xterm/addon-unicode-graphemes").finally(() => {
    Buffer.poolSize = poolSize;
  });
  const terminal = new xterm.Terminal({
    cols: Number(columns ?? 80),
    rows: Number(rows ?? 24),
    allowProposedApi: true,
    convertEol: true,
    logLevel: "off",
    scrollback: SCROLLBACK,
  });
  terminal.loadAddon(new unicode.UnicodeGraphemesAddon());
  await new Promise<void>((done) => terminal.write(text, done));
  const drawn = bufferText(terminal);
  terminal.dispose();
  return drawn;
}

function misdrawn(shown: string, drawn: string): Failure | undefined {
  if (shown === drawn) return undefined;
  const [got, wanted] = [shown.split("\n"), drawn.split("\n")];
  const index = [...wanted, undefined].findIndex((line, at) => line !== got[at]);
  const cite = (line?: string): string => (line === undefined ? "nothing" : quote(line));
  const message = `the page shows ${cite(got[index])} where its run has ${cite(wanted[index])}`;
  return { kind: "crash", message: `${message}, in row ${index + 1}` };
}

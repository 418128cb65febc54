// Cuts a copy of a terminal, or of an IDE's console, into the output of each command.

import { quote } from "../../core/text/visible.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { hasText } from "../text/flags.js";
import type { Medium } from "../text/lines.js";
import { SURROUNDINGS, type Surrounding } from "./surroundings.js";

/** A line that is not the program's. */
interface ShellMark extends Surrounding {
  readonly text: string;
}

/** The output between two Marks. They are absent where the paste starts and ends. */
export interface ShellSection {
  readonly opening?: ShellMark | undefined;
  readonly lines: string[];
  closing?: ShellMark;
}

/** No prompt with its command is longer, and the patterns are slow on a long line. */
const MAX_MARK = 500;
/** Shells add a signal's number to this, and Windows has negative or huge codes for a crash. */
const FIRST_CRASH_CODE = 128;

/** Whether it is a prompt with a command after it, which a program would hardly print. */
export function isCommand(mark: ShellMark | undefined): boolean {
  if (mark?.role !== "prompt") return false;
  return mark.isVague ? /[/\\<|]|\.[a-z]/.test(mark.text) : !/[$#%>❯➜]\s*$/.test(mark.text);
}

/** A kind of line that the sample has itself, such as "Aborted", is never taken for the terminal's. */
export function sectionsOf(paste: string, ownLines: readonly string[]): ShellSection[] {
  const own = [...new Set(ownLines.map((line) => line.slice(-MAX_MARK)))];
  const kinds = SURROUNDINGS.filter(({ pattern }) => !own.some((line) => pattern.test(line)));
  const any = new RegExp(kinds.map(({ pattern }) => pattern.source).join("|"));
  const last = ownLines.at(-1) ?? "";
  let current: ShellSection = { lines: [] };
  const sections = [current];
  let prompt: ShellMark | undefined;
  for (const line of paste.split("\n")) {
    const end = line.slice(-MAX_MARK);
    const found = end.search(any);
    // Nothing parts "180 set" from "ada@lab:~$" but the same prompt above, or the sample's text.
    const user = found >= 0 && /^\S{1,60}@/.exec(prompt?.text ?? "")?.[0];
    const starts = [
      user ? end.lastIndexOf(user) : -1,
      end.startsWith(last) ? last.length : -1,
      found,
    ];
    const [mark] = starts.flatMap((start) => {
      const text = end.slice(start);
      const kind = start >= 0 && kinds.find(({ pattern }) => text.search(pattern) === 0);
      return kind && !(kind.isVague && prompt && !prompt.isVague) ? { ...kind, text } : [];
    });
    current.lines.push(line.slice(0, line.length - (mark?.text.length ?? 0)));
    if (!mark) continue;
    if (mark.role === "prompt") prompt = mark;
    current.closing = mark;
    current = { opening: mark, lines: [] };
    sections.push(current);
  }
  return sections;
}

/** What the program printed, without the line break or the sign that its shell added. */
export function printedIn({ lines, closing }: ShellSection, lastOwn: string): string {
  const text = lines.join("\n");
  if (closing?.breaks === "always") return text.replace(/\n *$/, "");
  // zsh shows a missing last line break as %.
  const isZsh = closing?.role === "prompt" && /[%❯➜]/.test(closing.text);
  const unbroken = lines.at(-2)?.trimEnd() ?? "";
  const isMarked = isZsh && unbroken.endsWith(lastOwn.trimEnd().endsWith("%") ? "%%" : "%");
  return isMarked ? text.slice(0, text.lastIndexOf("%")) : text;
}

export function hasExitCode({ closing }: ShellSection): boolean {
  return !!closing?.pattern.exec(closing.text)?.[1];
}

/** The lines outside a run that its program may have printed all the same. */
export function unknownAround(
  run: ShellSection,
  all: readonly ShellSection[],
  seen: Medium,
): string[] {
  const index = all.indexOf(run);
  // Only a command above the run, or an exit code below it, proves that this is a terminal at all.
  const isProven = isCommand(run.opening) || hasExitCode(run);
  const next = all.findIndex(({ opening }, at) => at > index && opening?.role === "prompt");
  const near = all.slice(
    isCommand(run.opening) ? index : 0,
    isProven && next > 0 ? next : undefined,
  );
  return near.flatMap(({ opening, lines, closing }) => {
    if (opening?.role === "crash") return [];
    const isDoubted =
      !isProven && closing?.role !== "crash" && (closing?.isVague || seen === "stdout");
    return [...(lines === run.lines ? [] : lines), (isDoubted && closing?.text) || ""];
  });
}

/** How the run ended, by the sections that follow it up to the next prompt. */
export function endOf(
  after: readonly ShellSection[],
  { ending }: Transcript,
): { ending: Transcript["ending"]; trouble?: string } {
  for (const { opening, lines } of after) {
    if (!opening || opening.role === "prompt") break;
    // Where the sample waits, the program has to be stopped somehow.
    if (ending === "wait" && opening.role !== "crash") break;
    if (opening.role === "interrupt")
      return { ending, trouble: "the program was stopped with Ctrl+C" };
    const code = Number(opening.pattern.exec(opening.text)?.[1] ?? ending);
    if (opening.role === "crash" || (code !== ending && (code < -1 || code > FIRST_CRASH_CODE))) {
      const cause = opening.text.startsWith("Traceback") ? lines.findLast(hasText) : undefined;
      return {
        ending,
        trouble: `the program crashed: ${quote((cause ?? opening.text).trim(), 120)}`,
      };
    }
    if (code !== ending) return { ending: code };
  }
  return { ending };
}

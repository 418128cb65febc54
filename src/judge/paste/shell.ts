// Finds one run in a copy of a terminal or of an IDE's console.

import { quote } from "../../core/text/visible.js";
import type { Transcript } from "../../core/transcript/transcript.js";
import { hasText, pairingKey } from "../verdict/flags.js";
import { isSimilar } from "../verdict/pair.js";
import { SURROUNDINGS, type Surrounding } from "./surroundings.js";

/** The output between two lines that are not the program's. */
export interface Section {
  readonly opening?: Mark | undefined;
  lines: string[];
  /** Absent where the paste ends. */
  closing?: Mark;
}

interface Mark extends Surrounding {
  readonly text: string;
}

/** Only so much of a line's end can be a shell's. */
const MAX_MARK = 500;
/** Shells add a signal's number to this, and Windows has negative or huge codes for a crash. */
const FIRST_CRASH_CODE = 128;
/** So many of a sample's lines that look like prompts are kept in mind. */
const MAX_LOOKALIKES = 20;
const ANY = new RegExp(SURROUNDINGS.map(({ pattern }) => pattern.source).join("|"));

/** Whether it is a prompt with a command after it, which a program would hardly print. */
function isCommand(mark: Mark | undefined): boolean {
  if (mark?.role !== "prompt") return false;
  return mark.isVague ? /[/\\<|]|\.[a-z]/.test(mark.text) : !/[$#%>❯➜]\s*$/.test(mark.text);
}

/** Cuts a paste at each known line that is not the program's. `ownLines` are the sample's. */
export function sectionsOf(paste: string, ownLines: readonly string[]): Section[] {
  const own = new Set(ownLines.map(pairingKey));
  const last = ownLines.at(-1) ?? "";
  const lookalikes = ownLines
    .filter((line) => markIn(line, last, undefined)?.role === "prompt")
    .slice(0, MAX_LOOKALIKES);
  const lines = paste.split("\n");
  /** The sample's lines that the current section has had. */
  const met = new Set<string>();
  const isInRun = (line: string, index: number): boolean => {
    const next = pairingKey(lines.slice(index + 1, index + 4).find(hasText) ?? "");
    const goesOn = met.size > 0 && own.has(next) && !met.has(next);
    return goesOn || lookalikes.some((each) => isSimilar(each, line));
  };
  let current: Section = { lines: [] };
  const sections = [current];
  let user: string | undefined;
  for (const [index, line] of lines.entries()) {
    const key = pairingKey(line);
    if (own.has(key)) met.add(key);
    const found = line && !own.has(key) ? markIn(line, last, user) : undefined;
    if (!found || (found.role === "prompt" && !isCommand(found) && isInRun(line, index))) {
      current.lines.push(line);
      continue;
    }
    current.lines.push(line.slice(0, line.length - found.text.length));
    current.closing = found;
    met.clear();
    if (found.role === "prompt") user ??= /^\S{1,60}@/.exec(found.text)?.[0];
    current = { opening: found, lines: [] };
    sections.push(current);
  }
  return sections;
}

/** Nothing parts "180 set" from "ada@lab:~$" but the sample's text, or the same prompt above. */
function markIn(line: string, last: string, user: string | undefined): Mark | undefined {
  const skipped = Math.max(0, line.length - MAX_MARK);
  const found = line.slice(skipped).search(ANY);
  const starts = [
    user && found >= 0 ? line.lastIndexOf(user) : -1,
    line.startsWith(last) ? last.length : -1,
    found < 0 ? -1 : skipped + found,
  ];
  for (const start of starts.filter((start) => start >= skipped)) {
    const text = line.slice(start);
    const surrounding = SURROUNDINGS.find(({ pattern }) => text.search(pattern) === 0);
    if (surrounding) return { ...surrounding, text };
  }
  return undefined;
}

/** What the program printed, without the line break or the sign that its shell added. */
export function printedIn({ lines, closing }: Section, own: ReadonlySet<string>): string {
  const text = lines.join("\n");
  if (closing?.breaks === "always") return text.replace(/\n *$/, "");
  // zsh shows a missing last line break as %.
  const unbroken = lines.at(-2)?.trimEnd() ?? "";
  const isMarked =
    closing?.role === "prompt" && /[%❯➜]/.test(closing.text) && unbroken.endsWith("%");
  return isMarked && !own.has(pairingKey(unbroken)) ? text.slice(0, text.lastIndexOf("%")) : text;
}

/** The section that is most like the sample; of equals, the last that a command printed. */
export function likeliest(sections: Section[], likeness: (lines: string[]) => number): Section {
  const scores = sections.map(({ lines, opening, closing }) =>
    opening?.role === "crash"
      ? -1
      : likeness(lines) + Number(lines.some(hasText) || closing?.role === "crash"),
  );
  const best = scores.reduce((left, right) => Math.max(left, right));
  return sections[best > 0 ? scores.lastIndexOf(best) : 0] ?? { lines: [] };
}

/** Whether a later command ran the program again, or crashed. */
export function isRunAgain({ opening }: Section, later: readonly Section[]): boolean {
  const command = isCommand(opening) && opening?.text.trim();
  return later.some((each) => {
    if (each.opening?.role !== "prompt") return false;
    const hasRun = !!each.closing || each.lines.some(hasText);
    return each.closing?.role === "crash" || (hasRun && each.opening.text.trim() === command);
  });
}

/** The known lines around a run that nothing shows to be in a shell or an IDE. */
export function unprovenMarks(run: Section, all: readonly Section[]): string[] {
  const hasExitCode = !!run.closing?.pattern.exec(run.closing.text)?.[1];
  if (isCommand(run.opening) || hasExitCode) return [];
  return all.flatMap(({ closing }) => (closing && closing.role !== "crash" ? closing.text : []));
}

/** How the run ended, by the known lines between it and the next prompt. */
export function endOf(
  after: readonly Section[],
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

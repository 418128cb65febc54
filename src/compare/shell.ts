// Finds one run in a copy of a terminal or of an IDE's console.

import { quote } from "../text/visible.js";
import type { Transcript } from "../transcript/transcript.js";
import { hasText, pairingKey } from "./flags.js";
import { SURROUNDINGS, type Surrounding } from "./surroundings.js";

/** The output between two lines that are not the program's. */
export interface Stretch {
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
const ANY = new RegExp(SURROUNDINGS.map(({ pattern }) => pattern.source).join("|"));

/** Cuts a paste at each known line that the sample does not have. `last` is the sample's last line. */
export function stretchesOf(paste: string, own: ReadonlySet<string>, last: string): Stretch[] {
  let current: Stretch = { lines: [] };
  const stretches = [current];
  let user: string | undefined;
  for (const line of paste.split("\n")) {
    const found = line && !own.has(pairingKey(line)) ? markIn(line, last, user) : undefined;
    if (!found) {
      current.lines.push(line);
      continue;
    }
    current.lines.push(line.slice(0, line.length - found.text.length));
    current.closing = found;
    if (found.role === "prompt") user ??= /^\S{1,60}@/.exec(found.text)?.[0];
    current = { opening: found, lines: [] };
    stretches.push(current);
  }
  return stretches;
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
export function printedIn({ lines, closing }: Stretch, own: ReadonlySet<string>): string {
  const text = lines.join("\n");
  if (closing?.breaks === "always") return text.replace(/\n *$/, "");
  // zsh shows a missing last line break as %.
  const unbroken = lines.at(-2)?.trimEnd() ?? "";
  const isMarked =
    closing?.role === "prompt" && /[%❯➜]/.test(closing.text) && unbroken.endsWith("%");
  return isMarked && !own.has(pairingKey(unbroken)) ? text.slice(0, text.lastIndexOf("%")) : text;
}

/** The stretch that is most like the sample; of equals, the last that a command printed. */
export function likeliest(stretches: Stretch[], likeness: (lines: string[]) => number): Stretch {
  const scores = stretches.map(({ lines, opening, closing }) =>
    opening?.role === "crash"
      ? -1
      : likeness(lines) + Number(lines.some(hasText) || closing?.role === "crash"),
  );
  const best = scores.reduce((left, right) => Math.max(left, right));
  return stretches[best > 0 ? scores.lastIndexOf(best) : 0] ?? { lines: [] };
}

/** How the run ended, by the known lines between it and the next prompt. */
export function endOf(
  after: readonly Stretch[],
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

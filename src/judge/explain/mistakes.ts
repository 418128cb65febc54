// From two texts that differ to the few mistakes that a reader should mend.

import { once } from "../../core/once.js";
import { STRAY_BYTE } from "../../core/text/output.js";
import { quote, visible } from "../../core/text/visible.js";
import { type Outcome, textOf } from "../outcome.js";
import { align, type Row } from "../text/align.js";
import { excerptsOf } from "../text/excerpt.js";
import { joinLines, type Line, MAX_EXTRA_LINES, numberedLines, renumbered } from "../text/lines.js";
import { type Finding, findingsIn, type Occurrence, type Rules } from "./findings.js";
import { loopIn } from "./loop.js";
import { blamer, type Cited, nameOf, printerOf } from "./source.js";
import type { Words } from "./words.js";

/** A difference in words, and every place that has it. */
export interface Mistake extends Words {
  readonly places: [Occurrence, ...Occurrence[]];
  /** It stands for all that follows the mistake before it. */
  readonly isLoop?: true;
  /** The line that printed its first place or, where output is missing, the last line that printed. */
  readonly source?: Cited | undefined;
}

export interface Differences {
  /** The first difference, then all in wording, then the rest. */
  readonly mistakes: readonly Mistake[];
  /** Both sides, line by line, where there are mistakes to point into them. */
  readonly rows: readonly Row[];
  /** What else the reader should know, as sentences. It decides nothing. */
  readonly advice: readonly string[];
}

/** No reader gets further down a list of mistakes, so the later ones are not traced to their source. */
const MAX_TRACED = 200;

/** `traced` is the Outcome, if it knows which line of source printed each part of `output`. */
export function mistakesIn(
  all: Line[],
  output: string,
  rules: Rules,
  traced?: Outcome,
): Differences {
  const wanted = once(() => joinLines(all, rules.medium));
  const loop = loopIn(output, wanted);
  const { actual, isCut, ...near } = excerptsOf(all, loop?.before ?? output, rules);
  const expected = renumbered(near.expected, rules.lineOf);
  let rows = align(expected, actual, rules.medium);
  let findings = findingsIn(rows, rules);
  if (findings.length === 0) {
    // Placing the inputs hid the difference, so the bare lines are set side by side.
    rows = align(
      renumbered(numberedLines(joinLines(expected, rules.medium)), rules.lineOf),
      actual,
      rules.medium,
    );
    findings = findingsIn(rows, rules);
    if (findings.length === 0) findings = findingsIn(rows, { ...rules, flags: {} });
  }
  const advice = [...misreadBrackets(expected, actual), ...strayByte(rows, findings)];
  if (isCut)
    advice.push(
      `Only the first ${all.length + MAX_EXTRA_LINES} lines of the output are described.`,
    );
  const end = findings.find(({ course }) => course === "stops" || course === "runs on");
  if (loop) findings = untilParting(findings).filter(({ course }) => course !== "stops");
  else if (end) findings = [...untilParting(findings.slice(0, findings.indexOf(end))), end];
  const mistakes = grouped(findings, traced && blamer(traced, rows, rules.flags));
  if (!loop) return { mistakes, rows, advice };

  // The rows up to the first wrong turn are kept, and then one round of the loop.
  const { to: from = 0, line = 1 } = (findings.at(-1) ?? end)?.place ?? {};
  const round = numberedLines(loop.round.trim());
  const telling =
    (round.find(({ text }) => !wanted().includes(text.trim())) ?? round[0])?.text.trim() ?? "";
  // The first round may begin in earlier output that happens to end as a round does.
  const secondRound = loop.start + loop.round.length;
  mistakes.push({
    words: `a loop follows, which prints ${quote(telling)} again and again`,
    isWording: true,
    isLoop: true,
    places: [{ from, to: from + round.length, line }],
    source: traced && printerOf(traced, textOf(traced).indexOf(telling, secondRound), "printed"),
  });
  return {
    mistakes,
    rows: [...rows.slice(0, from), ...round.map((actual) => ({ actual }))],
    advice,
  };
}

/** Of a run that never finds its way back, what follows the first wrong turn is only its effect. */
function untilParting(findings: Finding[]): Finding[] {
  return findings.slice(0, findings.findIndex(({ course }) => course) + 1 || undefined);
}

/** Findings with the same words, from the same line of source, are one mistake. */
function grouped(findings: Finding[], blame?: (row: number) => Cited | undefined): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const [index, { words, isWording, kind = words, place }] of findings.entries()) {
    const source = index < MAX_TRACED ? blame?.(place.from) : undefined;
    const key = `${source && nameOf(source)} ${kind}`;
    const known = mistakes.get(key);
    if (known) known.places.push(place);
    else mistakes.set(key, { words, isWording, places: [place], source });
  }
  const [first, ...rest] = mistakes.values();
  const byWording = (left: Mistake, right: Mistake): number => +right.isWording - +left.isWording;
  return first ? [first, ...rest.sort(byWording)] : [];
}

/** Says so where the program prints the very text that the transcript has as typed input. */
function misreadBrackets(expected: readonly Line[], actual: readonly Line[]): string[] {
  const printed = new Set(
    actual.flatMap(({ text }) =>
      text.includes("[[") ? text.slice(text.indexOf("[[")).trim() : [],
    ),
  );
  const line = expected.find(({ typed }) => typed !== undefined && printed.has(`[[${typed}]]`));
  if (!line) return [];
  return [
    `At line ${line.number}, [[ was read as typed input, but the program prints that text. In a transcript, write a printed [[ as [[:u+005B]][`,
  ];
}

function strayByte(rows: readonly Row[], findings: readonly Finding[]): string[] {
  const byteAt = ({ place }: Finding): string | undefined =>
    STRAY_BYTE.exec(rows[place.from]?.actual?.text ?? "")?.[0];
  const found = findings.find(byteAt);
  if (!found) return [];
  return [
    `At line ${found.place.line} the output has the byte ${visible(byteAt(found) ?? "")}, so it is not UTF-8 text (likely Latin-1).`,
  ];
}

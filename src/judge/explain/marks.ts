import { diffChars } from "diff";
import { visible } from "../../core/text/visible.js";
import type { Row } from "../text/align.js";
import { squeeze } from "../text/flags.js";
import type { Line } from "../text/lines.js";
import { sharedEnds } from "../text/pair.js";

/** A stretch of a line, ready to show. An empty one that differs is where text is missing. */
export interface Stretch {
  readonly text: string;
  readonly role: "same" | "differs" | "typed";
}

/** With more edits than these, scattered marks would say less than one long one. */
const MAX_EDITS = { wording: 6, spacing: 200 };

/** A line up to this length, some screens of text, is shown whole. */
const MAX_WHOLE = 8000;
/** Of a longer one, about a row of a terminal on each side of its first difference. */
const REACH = 100;

function windowOf(text: string, around: number): string {
  const [from, to] = [Math.max(0, around - REACH), around + REACH];
  return (from > 0 ? "…" : "") + text.slice(from, to) + (to < text.length ? "…" : "");
}

/** A line of the context, as it is. */
export function plainStretches({ text, typed }: Line): Stretch[] {
  const shown = (part: string): string =>
    visible(part.length > MAX_WHOLE ? windowOf(part, REACH) : part);
  const printed: Stretch = { text: shown(text), role: "same" };
  return typed === undefined ? [printed] : [printed, { text: shown(typed), role: "typed" }];
}

/** One side of a row that differs, with its white space shown and the differences marked. */
export function markedStretches(row: Row, side: keyof Row): Stretch[] {
  const line = row[side];
  if (!line) return [];
  const isSplitAlike = row.expected?.typed === row.actual?.typed || !row.expected || !row.actual;
  let [expected = "", actual = ""] = [row.expected, row.actual].map(
    (each) => each && each.text + ((!isSplitAlike && each.typed) || ""),
  );
  if (Math.max(expected.length, actual.length) > MAX_WHOLE) {
    const { start } = sharedEnds(expected, actual);
    [expected, actual] = [windowOf(expected, start), windowOf(actual, start)];
  }
  const own = side === "expected" ? expected : actual;
  let { start, end } = sharedEnds(expected, actual);
  if (/[\ud800-\udbff]/.test(own.charAt(start - 1))) start--;
  if (/[\udc00-\udfff]/.test(own.charAt(own.length - end))) end--;
  const middle = (text: string): string => text.slice(start, text.length - end);

  const maxEditLength = MAX_EDITS[squeeze(expected) === squeeze(actual) ? "spacing" : "wording"];
  const changes = diffChars(middle(expected), middle(actual), { maxEditLength }) ?? [
    { value: middle(expected), removed: true, added: false },
    { value: middle(actual), removed: false, added: true },
  ];
  const stretch = (text: string, role: Stretch["role"]): Stretch => ({
    text: visible(text, true),
    role,
  });
  const isAlone = !row.expected || !row.actual;
  return [
    stretch(own.slice(0, start), "same"),
    ...changes.map(({ value, added, removed }) => {
      const isOthers = side === "expected" ? added : removed;
      return stretch(isOthers ? "" : value, added || removed ? "differs" : "same");
    }),
    stretch(own.slice(own.length - end), "same"),
    ...(isSplitAlike ? plainStretches(line).slice(1) : []),
    ...(isAlone && line.typed === undefined ? [stretch("\n", "differs")] : []),
  ];
}

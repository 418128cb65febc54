// Cuts a block's lines into the runs in it.

import { messageOf } from "../../core/text/errors.js";
import { quote } from "../../core/text/visible.js";
import { argvOf } from "../../core/transcript/argv.js";
import { type BlockRun, marginOf } from "../block.js";
import type { Block, PageLine } from "../pages/blocks.js";
import {
  commandIn,
  fileShownBy,
  isForeign,
  launchNotesIn,
  needsShell,
  programIn,
  withoutLauncher,
} from "../pages/command.js";
import { type BlockLines, candidateOf, type RunCandidate, type Search } from "./candidate.js";
import { marginsOf, merge, resembles, withoutMargin } from "./lines.js";
import { printedIn } from "./opening.js";
import { type Attempt, bestAttempt } from "./search.js";

/**
 * A listing has no candidates. The runs that are `known` are taken as they are. No command from the
 * page is executed: only its arguments are handed on.
 */
export async function candidatesIn(
  block: Block,
  known: readonly BlockRun[],
  search: Search,
): Promise<RunCandidate[]> {
  const { own, others } = search.programs;
  const before = commandIn(block.lines[0]?.text) ? undefined : block.command;
  const command = before && withoutLauncher(before, [...own, ...others]);
  const starts = command && !isForeign(command, own) ? [undefined, command] : [undefined];
  let nearest: RunCandidate[] = [];
  for (const argv of command && isOthers(command, search) ? [command] : starts) {
    for (const margin of known[0] ? [marginOf(block, known)] : marginsOf(block.lines)) {
      const lines = withoutMargin(block.lines, margin);
      const candidates = await split({ ...block, lines }, argv, known, search);
      if (candidates.some(({ run, reason }) => run && !reason)) return candidates;
      // The block before may have nothing to do with this one.
      const near = argv ? candidates.filter(({ isUnlike }) => !isUnlike) : candidates;
      if (near[0] && (argv || !nearest.some(({ run }) => run))) nearest = near;
    }
  }
  return nearest;
}

/** A run ends at the next command line, or where the program does. `first` is the first run's command. */
async function split(
  block: Block,
  first: string | undefined,
  known: readonly BlockRun[],
  search: Search,
): Promise<RunCandidate[]> {
  const { lines } = block;
  const isBare = commandIn(lines[0]?.text)?.hasPrompt === false;
  /** The program's own prompt or output may look like a command line, as "$ cost" does. */
  const commandAt = (index: number, printed: readonly string[]): string | undefined => {
    const { text = "" } = lines[index] ?? {};
    const found = commandIn(text);
    if (!found || !(found.hasPrompt || isBare)) return undefined;
    if (printed.some((each) => text.startsWith(each))) return undefined;
    return withoutLauncher(found.command, [...search.programs.own, ...search.programs.others]);
  };
  const endAfter = (from: number, printed: readonly string[]): number => {
    let end = from;
    while (end < lines.length && commandAt(end, printed) === undefined) end++;
    return end;
  };
  const filled = (from: number, step: 1 | -1): number => {
    let at = from;
    while (lines[at]?.text.trim() === "") at += step;
    return at;
  };

  const candidates: RunCandidate[] = [];
  for (let from = 0, end = 0; from < lines.length; from = filled(end, 1)) {
    const line = lines[from]?.number ?? block.line;
    const locked = known.find((run) => run.from === from);
    if (locked && locked.to > from) {
      end = locked.to;
      candidates.push({ line, from, to: end, run: { ...locked, asides: [] } });
      continue;
    }
    const command = commandAt(from, search.opening.lines);
    const name = command && fileShownBy(lines[from]?.text);
    const last = candidates.at(-1);
    if (name && last?.to !== undefined && filled(last.to, 1) === from) {
      end = endAfter(from + 1, []);
      const to = filled(end - 1, -1) + 1;
      candidates.splice(-1, 1, withFile(last, name, lines.slice(from + 1, to), to));
      continue;
    }
    const argv = command ?? (from === 0 ? first : undefined);
    const below = from + Number(command !== undefined);
    const body = filled(below + launchNotesIn(command ?? "", lines.slice(below)), 1);
    const spanTo = (end: number): BlockLines => ({ from, body, to: filled(end - 1, -1) + 1, argv });
    const followTo = (end: number): Promise<Attempt> =>
      bestAttempt(lines.slice(body, spanTo(end).to), search.target, { argv, seed: search.seed });
    end = endAfter(body, search.opening.lines);
    const own = lines.slice(body, end);
    if (argv && isOthers(argv, search)) continue;
    const isUnlike = !resembles(own, search.opening.lines);
    if (!argv && beginsOtherwise(own, search)) {
      const reason = "it begins like none of the page's programs";
      if (!isUnlike) candidates.push({ line, from, reason });
      continue;
    }
    const refusal = own[0] && argv ? refusalOf(argv, search) : undefined;
    if (refusal && !(isUnlike && isForeign(argv ?? "", search.programs.own)))
      candidates.push({ line, from, reason: refusal, isUnlike });
    if (!own[0] || argv === "" || refusal || (!argv && isUnlike && search.opening.lines[0]))
      continue;

    let attempt = await followTo(end);
    for (let longer = end; end < lines.length; attempt = await followTo(end)) {
      // A program that waits without a prompt may be given any line.
      const { ending, output } = attempt.outcome.transcript;
      const takesLine = ending === "wait" && /(?:^|\n)$/.test(output) && commandAt(end, []);
      longer = endAfter(end + Number(!!takesLine), printedIn(attempt.outcome));
      if (longer === end) break;
      end = longer;
    }
    const candidate = await candidateOf(block, spanTo(end), attempt, search);
    if (candidate) candidates.push(candidate);
    end = Math.max(from + 1, candidate?.to ?? end);
  }
  return candidates;
}

/** The run with one more file, whose `content` ends before the block's line `to`. */
function withFile(
  candidate: RunCandidate,
  name: string,
  content: readonly PageLine[],
  to: number,
): RunCandidate {
  const { run } = candidate;
  if (!run) return { ...candidate, to };
  const { output, holes } = merge(content, [], true);
  const files = [...(run.transcript.files ?? []), { name, output, ...(holes && { holes }) }];
  return { ...candidate, to, run: { ...run, to, transcript: { ...run.transcript, files } } };
}

function isOthers(command: string, { programs }: Search): boolean {
  const name = programIn(command) ?? "";
  return programs.others.includes(name) && !programs.own.includes(name);
}

/**
 * On a page of several programs, lines with nothing of this one's opening are left to the others.
 * Otherwise every program would be run on every block.
 */
function beginsOtherwise(lines: readonly PageLine[], { programs, opening }: Search): boolean {
  if (!programs.others[0] || !opening.lines[0] || opening.isSeeded) return false;
  const rough = (text: string): string => text.toLowerCase().replace(/\s/g, "");
  const text = rough(lines.map((line) => line.text).join(""));
  return !opening.lines.some((line) => text.includes(rough(line)));
}

function refusalOf(command: string, { programs }: Search): string | undefined {
  if (isForeign(command, programs.own)) return `${quote(command, 40)} runs another program`;
  if (needsShell(command)) return `${quote(command, 40)} needs a shell`;
  try {
    return void argvOf(command);
  } catch (error) {
    return messageOf(error);
  }
}

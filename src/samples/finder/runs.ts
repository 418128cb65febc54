// Cuts a block's lines into the runs in it.

import { messageOf } from "../../core/text/errors.js";
import { quote } from "../../core/text/visible.js";
import { argvOf } from "../../core/transcript/argv.js";
import type { Block } from "../pages/blocks.js";
import { commandIn, isForeign, needsShell } from "../pages/command.js";
import { type BlockLines, candidateOf, type RunCandidate, type Search } from "./candidate.js";
import { marginsOf, resembles, withoutMargin } from "./lines.js";
import { printedIn } from "./opening.js";
import { type Attempt, bestAttempt } from "./search.js";

/** A listing has no candidates. No command from the page is executed: only its arguments are handed on. */
export async function candidatesIn(block: Block, search: Search): Promise<RunCandidate[]> {
  const isCommanded =
    block.command && !commandIn(block.lines[0]?.text) && !isForeign(block.command);
  let nearest: RunCandidate[] = [];
  for (const argv of isCommanded ? [undefined, block.command] : [undefined]) {
    for (const margin of marginsOf(block.lines)) {
      const lines = withoutMargin(block.lines, margin);
      const candidates = await split({ ...block, lines }, argv, search);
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
  search: Search,
): Promise<RunCandidate[]> {
  const { lines } = block;
  const isBare = commandIn(lines[0]?.text)?.hasPrompt === false;
  /** The program's own prompt or output may look like a command line, as "$ cost" does. */
  const commandAt = (index: number, printed: readonly string[]): string | undefined => {
    const { text = "" } = lines[index] ?? {};
    const found = commandIn(text);
    if (!found || !(found.hasPrompt || isBare)) return undefined;
    return printed.some((each) => text.startsWith(each)) ? undefined : found.command;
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
    const command = commandAt(from, search.opening.lines);
    const argv = command ?? (from === 0 ? first : undefined);
    const body = filled(from + Number(command !== undefined), 1);
    const spanTo = (end: number): BlockLines => ({ from, body, to: filled(end - 1, -1) + 1, argv });
    const followTo = (end: number): Promise<Attempt> =>
      bestAttempt(lines.slice(body, spanTo(end).to), search.target, { argv, seed: search.seed });
    end = endAfter(body, search.opening.lines);
    const own = lines.slice(body, end);
    const isUnlike = !resembles(own, search.opening.lines);
    const refusal = own[0] && argv ? refusalOf(argv) : undefined;
    if (refusal && !(isUnlike && isForeign(argv ?? "")))
      candidates.push({ line: lines[from]?.number ?? block.line, reason: refusal, isUnlike });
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
    end = candidate?.to ?? end;
  }
  return candidates;
}

function refusalOf(command: string): string | undefined {
  if (isForeign(command)) return `${quote(command, 40)} runs another program`;
  if (needsShell(command)) return `${quote(command, 40)} needs a shell`;
  try {
    return void argvOf(command);
  } catch (error) {
    return messageOf(error);
  }
}

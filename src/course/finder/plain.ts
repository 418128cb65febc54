// A run as the plain text of a block, and a block as the run that it stands for.

import { plainText } from "../../core/text/controls.js";
import { parseText } from "../../core/transcript/text.js";
import { commandLineOf, screenOf, type Transcript } from "../../core/transcript/transcript.js";
import type { Sample } from "../../judge/sample.js";
import { tidyLines } from "../../web/course/key.js";
import type { Block } from "../pages/blocks.js";
import type { Page, Range } from "../pages/page.js";
import type { BlockRun } from "./find.js";

const shownText = (transcript: Transcript): string =>
  tidyLines(commandLineOf(transcript) + plainText(screenOf(transcript))).join("\n");

/** The run as a sample whose differences are reported at the page's lines. */
export function sampleAt(file: string, block: Block, { from, transcript }: BlockRun): Sample {
  const line = block.lines[from]?.number ?? block.line;
  return { file, name: `${file}:${line}`, transcript, lineOf: (own) => line + own - 1 };
}

/** The whole block as this transcript's run, if it shows just that. */
export function runShowing(block: Block, transcript: Transcript): BlockRun | undefined {
  if (shownText(transcript) !== block.text) return undefined;
  return { from: 0, to: block.lines.length, transcript };
}

/** A block of only typed lines, as `[[60]]`, asks for a new sample. This gives its inputs, with no output. */
export function typedRun(block: Block): BlockRun | undefined {
  if (!block.text.split("\n").every((line) => /^\[\[.*\]\]$/.test(line))) return undefined;
  return { from: 0, to: block.lines.length, transcript: parseText(block.text) };
}

/**
 * The edit that makes a block show other transcripts, and its text and runs after that. `runs` are
 * all of the block's, each at its old lines. Throws an error that says why the page cannot hold one.
 */
export function rewriteBlock(
  _page: Page,
  _block: Block,
  _runs: readonly BlockRun[],
): { edit: { range: Range; text: string }; text: string; runs: BlockRun[] } {
  throw new Error("a plain block cannot be rewritten yet");
}

// The half of the page that compares pasted or saved output with one sample.

import { stdinOf } from "../../core/transcript/transcript.js";
import { readPaste } from "../../judge/paste/pasted.js";
import type { Sample } from "../../judge/sample.js";
import type { Verdict } from "../../judge/verdict/compare.js";
import { create, find } from "../dom.js";
import { drawComparison, sentenceFor, verdictOn } from "./comparison.js";
import { chosenFlags, state } from "./state.js";

/** A longer file is compared without being put in the box, which would freeze the page. */
export const MAX_IN_BOX = 200_000;
const MAX_INPUTS_SHOWN = 1000;

export function drawPaste(samples: readonly Sample[]): void {
  const sample = samples[state.chosen];
  const { argv } = sample?.transcript ?? {};
  find(document, "#command").textContent = argv === undefined ? "" : `Start it as: ${argv}`;
  // The style sheet labels each <i>, which stands where the user only presses Enter.
  const lines = sample ? stdinOf(sample.transcript).split(/(?<=\n)/, MAX_INPUTS_SHOWN) : [];
  const shown = lines.map((line) => (line === "\n" ? create("i", {}, line) : line));
  find(document, "#inputs").replaceChildren(...shown);

  const [sentence, details] = [find(document, "#verdict"), find(document, "#details")];
  const { output } = state;
  if (!sample || output === undefined) {
    delete sentence.dataset.verdict;
    sentence.replaceChildren();
    details.replaceChildren();
    return;
  }
  const judge = ({ transcript }: Sample): Verdict =>
    verdictOn(transcript, readPaste(transcript, output, chosenFlags()));
  const verdict = judge(sample);
  const fits = (other: Sample): boolean => other !== sample && judge(other).passed;
  const other = !verdict.passed && output.length < MAX_IN_BOX && samples.find(fits);
  const hint = other
    ? `\nThis looks like the output of ${other.name}. If it is, choose that run.`
    : "";
  sentence.dataset.verdict = verdict.kind;
  sentence.textContent = sentenceFor(verdict) + hint;
  details.replaceChildren(drawComparison(verdict));
}

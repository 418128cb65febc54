// Once all samples match: more runs of the solution, and the simplest on which the student's differs.

import { parseText } from "../../core/transcript/text.js";
import { headlineOf } from "../../judge/explain/report.js";
import { judgeSeen, observe } from "../../judge/judge.js";
import type { Outcome } from "../../judge/outcome.js";
import type { Target } from "../../judge/target.js";
import type { Flags } from "../../judge/text/flags.js";
import { create, find } from "../dom.js";
import { fetchFile } from "../files.js";
import { drawComparison } from "./comparison.js";
import type { Beyond } from "./state.js";

const CAVEAT =
  "This run is no sample, and the assignment may not ask for it. It changes no verdict and no mark.";

export async function goBeyond(
  url: string,
  target: Target,
  flags: Flags,
  signal: AbortSignal,
): Promise<Beyond> {
  const texts = await fetchFile<string[]>(url, JSON.parse);
  for (const [index, text] of texts.entries()) {
    signal.throwIfAborted();
    const sample = { file: "", name: "Another run", transcript: parseText(text) };
    const outcome = (await observe(sample, target)) as Outcome;
    if (judgeSeen(sample, outcome, flags).result.status === "failed")
      return { tried: index + 1, differing: { sample, outcome } };
  }
  return { tried: texts.length };
}

let drawn: unknown[] = [];

export function drawBeyond(
  beyond: Beyond | undefined,
  flags: Flags,
  replay: (run: Outcome["transcript"]) => void,
): void {
  if (drawn[0] === beyond && drawn[1] === JSON.stringify(flags)) return;
  drawn = [beyond, JSON.stringify(flags)];
  const place = find(document, "#beyond");
  const { sample, outcome } = beyond?.differing ?? {};
  const verdict = sample && outcome && judgeSeen(sample, outcome, flags).result.verdict;
  place.replaceChildren();
  // Under other flags it may match, and then the later runs are still untried.
  if (!beyond || verdict?.passed) return;
  const shown = create("div");
  shown.dataset.beyond = verdict ? "differs" : "same";
  place.append(shown);
  if (!verdict || !sample || !outcome) {
    shown.append(
      `Beyond the samples, your program also matches the course's on ${beyond.tried} other runs.`,
    );
    return;
  }
  const onclick = (): void => replay(outcome.transcript);
  shown.append(
    create(
      "p",
      {},
      create("b", {}, "Beyond the samples"),
      `, your program differs from the course's: ${headlineOf(verdict)}`,
    ),
    create("p", {}, CAVEAT),
    drawComparison(verdict, sample, outcome),
    create("button", { type: "button", className: "replay", onclick }, "Replay this run"),
  );
}

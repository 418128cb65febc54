// The answers that lead somewhere new, found by exploring.

import { type Exploring, exploreSolution } from "../explore/open.js";
import type { Answer } from "../explore/plan.js";
import { isSame } from "../explore/prompts.js";

/** For Java on two processors, some ten seconds at most. */
const BUDGET = { sweeps: 100, total: 0 };
/** At one prompt, beside the samples' own. */
const MAX_NOVEL = 4;

/** Of each run that prints a new kind of line, the answers that no sample gives at their prompts. */
export async function novelAnswers(exploring: Omit<Exploring, "budget">): Promise<Answer[]> {
  const { explorer } = await exploreSolution({ ...exploring, budget: BUDGET, isDiscreet: true });
  const lines = new Set(explorer.samples.flatMap(({ shape }) => shape.lines));
  const known = explorer.samples.flatMap(({ plan }) => plan.answers);
  const novel: Answer[] = [];
  const at = (all: readonly Answer[], { prompt }: Answer): Answer[] =>
    all.filter((each) => isSame(each.prompt, prompt));
  const changesIn = (answers: readonly Answer[]): Answer[] =>
    answers.filter(
      (answer) => !at([...known, ...novel], answer).some(({ input }) => input === answer.input),
    );
  const runs = explorer.found
    .map((run) => ({ ...run, changes: changesIn(run.plan.answers).length }))
    .sort((one, other) => one.changes - other.changes || one.size - other.size);
  for (const { shape, plan } of runs) {
    const changes = changesIn(plan.answers);
    const hasRoom = changes.every((answer) => at(novel, answer).length < MAX_NOVEL);
    if (!hasRoom || shape.lines.every((line) => lines.has(line))) continue;
    novel.push(...changes);
    for (const line of shape.lines) lines.add(line);
  }
  return novel;
}

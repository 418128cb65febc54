// The tree of recorded runs while it grows, and the file that it becomes.

import { gzipSync } from "node:zlib";
import type { Input } from "../../core/stdio/stdio.js";
import { argvOf } from "../../core/transcript/argv.js";
import type { Printed, Transcript } from "../../core/transcript/transcript.js";
import { type Tree, type TreeNode, VERSION } from "../../languages/answers/runtime.js";
import type { PathPosition } from "./paths.js";

/** An answer that has changed nothing after so many prompts is taken to change nothing. */
const LOOK_AHEAD = 12;

/** What the runs of one tree have in common. */
export interface Root {
  readonly argv: string | undefined;
  readonly seed: number;
  /** Whether a sample names that seed. */
  readonly isSeeded: boolean;
}

/** What the program printed after the inputs of its PathPosition. */
export interface Branch extends Printed {
  readonly start: Root;
  readonly parent: Branch | undefined;
  readonly position: PathPosition;
  readonly ending: Transcript["ending"];
  hidden?: true | undefined;
  /** What each answer that was tried led to; undefined if that may not be published. */
  readonly tried: Map<Input, Branch | undefined>;
}

/** The run that leads to this branch. */
export function runTo(branch: Branch): Transcript {
  const outputs: string[] = [];
  for (let above = branch.parent; above; above = above.parent) outputs.push(above.output);
  const turns = branch.position.typed.map((input) => ({ input, output: outputs.pop() ?? "" }));
  const { argv, seed } = branch.start;
  return { turns, output: branch.output, ending: branch.ending, seed, ...(argv && { argv }) };
}

/** The same for two branches that differ only in numbers, and in what was typed last. */
export function kindOf({ output, ending, position }: Branch): string {
  const last = position.typed.at(-1) || "\0";
  const parts = output.replace(/-?\d+(?:[.,]\d+)*/g, "\0").split(last.length > 1 ? last : "\0");
  return `${ending} ${parts.join("\0")}`;
}

/** A branch's answers. The first so many are `offered`: the samples' own, and those that lead somewhere new. */
function inOrder({ tried, position }: Branch): { all: [Input, Branch][]; offered: number } {
  const all = [...tried].filter((pair): pair is [Input, Branch] => !!pair[1]);
  const isOwn = ([input]: [Input, Branch]): boolean =>
    position.own.some((step) => step.input === input);
  const ordered = [...all.filter(isOwn), ...all.filter((pair) => !isOwn(pair))];
  const isNew = (pair: [Input, Branch], index: number): boolean =>
    isOwn(pair) || ordered.findIndex(([, other]) => leadsTo(other) === leadsTo(pair[1])) === index;
  const first = ordered.filter(isNew);
  return {
    all: [...first, ...ordered.filter((pair) => !first.includes(pair))],
    offered: first.length,
  };
}

/** What is printed from here on, if each prompt gets its sample's answer. */
function leadsTo(branch: Branch): string {
  const outputs: string[] = [];
  for (
    let at: Branch | undefined = branch;
    at && outputs.length < LOOK_AHEAD;
    at = at.tried.get(at.position.own[0]?.input ?? null)
  )
    outputs.push(`${at.ending} ${at.output}`);
  return outputs.join("\0");
}

/** Each branch is given after its parent. */
export function pack(branches: readonly Branch[]): Uint8Array {
  const [texts, nodes] = [new Map<string, number>(), new Map<string, number>()];
  const indexIn = (table: Map<string, number>, key: string): number =>
    table.get(key) ?? table.set(key, table.size).size - 1;
  const indexes = new Map<Branch, number>();
  for (const branch of branches.toReversed()) {
    const { output, pauses, hidden, ending } = branch;
    const { all, offered } = inOrder(branch);
    const answers = all.map(([input, child]) => [input, indexes.get(child) ?? -1] as const);
    const next = ending === "wait" ? answers : ending;
    const node: TreeNode = {
      text: indexIn(texts, output),
      pauses,
      hidden,
      next,
      offered: offered < all.length ? offered : undefined,
    };
    indexes.set(branch, indexIn(nodes, JSON.stringify(node)));
  }
  const roots = branches.filter(({ parent }) => !parent);
  const tree: Tree = {
    version: VERSION,
    starts: roots.map((root) => ({
      argv: argvOf(root.start.argv),
      seed: root.start.isSeeded ? root.start.seed : undefined,
      node: indexes.get(root) ?? -1,
    })),
    nodes: [...nodes.keys()].map((node) => JSON.parse(node)),
    texts: [...texts.keys()],
  };
  return gzipSync(JSON.stringify(tree), { level: 9 });
}

// Recorded answers: a tree of real runs, played as a Program. It prints only what was recorded.

import { readResponse } from "../../core/download.js";
import { once } from "../../core/once.js";
import { RunError } from "../../core/run/failure.js";
import type { Input, Program } from "../../core/stdio/stdio.js";
import type { Printed } from "../../core/transcript/transcript.js";
import type { Runtime } from "../language.js";

export const VERSION = 1;

/** What a .answers file holds, as gzipped JSON. Equal texts and equal branches are stored once. */
export interface Tree {
  readonly version: number;
  /** One for each command line and seed. `argv` begins with the program's name. */
  readonly starts: readonly { argv: readonly string[]; seed?: number | undefined; node: number }[];
  readonly nodes: readonly TreeNode[];
  readonly texts: readonly string[];
}

/** What the program printed, and then either its exit code or the node that each answer led to. */
export interface TreeNode extends Pick<Printed, "pauses"> {
  readonly text: number;
  readonly hidden?: true | undefined;
  readonly next: number | readonly (readonly [answer: Input, node: number])[];
  /** If not all of the answers are worth a button: how many of the first are. */
  readonly offered?: number | undefined;
}

const runtime: Runtime = ({ main, files }) => {
  const load = once(() => unpack(main, files.get(main) ?? new Uint8Array()).then(programOf));
  return async (io) => (await (await load())(io)) ?? 0;
};

export default runtime;

async function unpack(name: string, bytes: Uint8Array): Promise<Tree> {
  const json = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream("gzip"));
  const tree: Tree | undefined = await readResponse(new Response(json))
    .then((text) => JSON.parse(new TextDecoder().decode(text)))
    .catch(() => undefined);
  if (tree?.version === VERSION) return tree;
  const cause = tree?.version ? "made by a newer Sample Run" : "not a file of recorded answers";
  throw new RunError("start", `${name}: ${cause}`);
}

function programOf({ starts, nodes, texts }: Tree): Program {
  return async (io) => {
    const fitting = starts.filter(({ argv }) => argv.join("\0") === io.argv.join("\0"));
    // A fresh run has a seed that was never recorded, so it gets that of a sample.
    const start =
      fitting.find(({ seed }) => seed === io.givenSeed) ??
      fitting.find(({ seed }) => seed === undefined) ??
      fitting[0];
    if (!start) throw new RunError("start", "these arguments were not recorded");
    if (start.seed === io.givenSeed) io.seed();
    for (let node = nodes[start.node]; node; ) {
      const { text, pauses = [], hidden, next, offered } = node;
      const output = texts[text] ?? "";
      let from = 0;
      for (const { at, seconds } of pauses) {
        io.write(output.slice(from, at));
        await io.sleep(seconds);
        from = at;
      }
      io.write(output.slice(from));
      if (typeof next === "number") return next;
      const input = await io.readLine({ hidden, offered, answers: next.map(([answer]) => answer) });
      node = nodes[next.find(([answer]) => answer === input)?.[1] ?? -1];
    }
    throw new Error("the recorded answers are damaged");
  };
}

import type { Flags } from "../../compare/flags.js";
import { runAs } from "../../compare/outcome.js";
import { readText } from "../../node/files.js";
import type { Target } from "../target.js";

export interface TargetOptions extends Flags {
  readonly program?: string;
  readonly command?: readonly string[];
  readonly url?: string;
  readonly output?: string;
  readonly timeout: number;
}

/** Each kind of target, by the option that names it. Its code is loaded only when it is used. */
const TARGETS = {
  async program({ program: name = "", timeout }) {
    const program = await (await import("../../node/platform.js")).loadProgram(name);
    return { program, run: ({ transcript }) => runAs(transcript, program, { timeout }) };
  },
  async command({ command = [], timeout }) {
    return (await import("./command.js")).commandTarget(command, timeout);
  },
  async url({ url = "", timeout }) {
    return (await import("./page.js")).pageTarget(url, timeout);
  },
  async output({ output = "", ...flags }) {
    const { readPaste } = await import("../../compare/pasted.js");
    const text = readText(output, (text) => text);
    return { run: async ({ transcript }) => readPaste(transcript, text, flags) };
  },
} satisfies Record<string, (options: TargetOptions) => Promise<Target>>;

/** Throws unless the options name exactly one target. `usage` lists those that would do. */
export function openTarget(options: TargetOptions, usage: string): Promise<Target> {
  const [named, other] = Object.entries(TARGETS).filter(
    ([name]) => options[name as keyof typeof TARGETS] !== undefined,
  );
  if (!named || other || options.command?.length === 0) throw new Error(`give one of ${usage}`);
  return named[1](options);
}

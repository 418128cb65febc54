import type { Flags } from "../../compare/flags.js";
import { readBytes, withFile } from "../../node/files.js";
import { decodeOutput } from "../../text/output.js";
import type { Target } from "../target.js";

export interface TargetOptions extends Flags {
  /** A built-in program's name, or a program file. */
  readonly program?: string | undefined;
  /** A native command and its arguments. No shell is involved. */
  readonly command?: readonly string[] | undefined;
  /** A page to open in a browser. */
  readonly url?: string | undefined;
  /** A file of saved output. */
  readonly output?: string | undefined;
  /** The folder that each run starts in a fresh copy of. */
  readonly files?: string | undefined;
  /** Runs the command on a terminal, not on pipes. */
  readonly tty?: boolean | undefined;
  /** How many samples run at once. */
  readonly jobs?: number | undefined;
  /** In seconds; 10 by default. */
  readonly timeout?: number | undefined;
}

type Settled = TargetOptions & { readonly timeout: number };

const DEFAULT_TIMEOUT = 10;

/** Each kind of target, by the option that names it. Its code is loaded only when it is used. */
const TARGETS = {
  program: async (options) => (await import("./program.js")).programTarget(options),
  command: async ({ command = [], ...options }) =>
    (await import("./command.js")).commandTarget({ command, ...options }),
  url: async ({ url = "", timeout }) => (await import("./page.js")).pageTarget(url, timeout),
  async output({ output = "", ...flags }) {
    const { readPaste } = await import("../../compare/pasted.js");
    const text = withFile(output, () => decodeOutput(readBytes(output)));
    return { run: async ({ transcript }) => readPaste(transcript, text, flags) };
  },
} satisfies Record<string, (options: Settled) => Promise<Target>>;

export type TargetKind = keyof typeof TARGETS;

const POWERSHELL = process.platform === "win32" ? " (in PowerShell, write '--' in quotes)" : "";

export function needTarget(usage: string): Error {
  return new Error(`give one of ${usage}${POWERSHELL}`);
}

/** The kind of target that the options name, if any. Throws if they do not go together. */
export function kindOf(options: TargetOptions, usage: string): TargetKind | undefined {
  const kinds = Object.keys(TARGETS) as TargetKind[];
  const [kind, other] = kinds.filter((name) => options[name] !== undefined);
  if (other || options.command?.length === 0) throw needTarget(usage);
  if (options.tty && kind !== "command") throw new Error("--tty is only for -- COMMAND");
  if (options.files !== undefined && (kind === "url" || kind === "output")) {
    throw new Error(`--files cannot reach --${kind}`);
  }
  return kind;
}

/** With no kind, each sample is run on the program that its page gives it. */
export function openTarget(kind: TargetKind | undefined, options: TargetOptions): Promise<Target> {
  return TARGETS[kind ?? "program"]({ ...options, timeout: options.timeout ?? DEFAULT_TIMEOUT });
}

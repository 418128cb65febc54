import { decodeOutput } from "../../../core/text/output.js";
import type { Recorder, Target } from "../../../judge/target.js";
import type { Flags } from "../../../judge/verdict/flags.js";
import { readBytes, withFile } from "../../../node/files.js";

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
    const { readPaste } = await import("../../../judge/paste/pasted.js");
    const text = withFile(output, () => decodeOutput(readBytes(output)));
    return { run: async ({ transcript }) => readPaste(transcript, text, flags) };
  },
} satisfies Record<string, (options: Settled) => Promise<Target>>;

type Kind = keyof typeof TARGETS;

const POWERSHELL = process.platform === "win32" ? " (in PowerShell, write '--' in quotes)" : "";

/** The kind of target that the options name, if any. Throws if they do not go together. */
export function kindOf(options: TargetOptions): Kind | undefined {
  const [kind, other] = (Object.keys(TARGETS) as Kind[]).filter(
    (name) => options[name] !== undefined,
  );
  if (other || options.command?.length === 0) throw needTarget();
  if (options.tty && kind !== "command") throw new Error("--tty is only for -- COMMAND");
  if (options.files !== undefined && (kind === "url" || kind === "output")) {
    throw new Error(`--files cannot reach --${kind}`);
  }
  return kind;
}

export function needTarget(others = "--url PAGE, --output FILE, "): Error {
  return new Error(`give one of ${others}--program PROGRAM or -- COMMAND${POWERSHELL}`);
}

const settled = (options: TargetOptions): Settled => ({
  ...options,
  timeout: options.timeout ?? DEFAULT_TIMEOUT,
});

/** Where the options name none, each sample is run on the program that its page gives it. */
export function openTarget(options: TargetOptions): Promise<Target> {
  return TARGETS[kindOf(options) ?? "program"](settled(options));
}

/** Throws unless the options name a target that can be recorded. `mayBeOwn` is as for `openTarget`. */
export function openRecorder(options: TargetOptions, mayBeOwn = false): Promise<Recorder> {
  const kind = kindOf(options) ?? (mayBeOwn && "program");
  if (kind !== "program" && kind !== "command") throw needTarget("");
  return TARGETS[kind](settled(options));
}

import { MAX_FILE, MB } from "../../core/text/limits.js";
import { decodeOutput } from "../../core/text/output.js";
import { DEFAULT_TIMEOUT } from "../../judge/target.js";
import { readStart, withFile } from "../../node/files.js";
import type { CheckRecorder, CheckTarget, Settled, TargetOptions } from "./target.js";

/** Each kind of target, by the option that names it. Its code is loaded only when it is used. */
const TARGETS = {
  program: async (options) => (await import("./program.js")).namedTarget(options),
  command: async (options) => (await import("./command.js")).commandTarget(options),
  url: async ({ url = "", timeout }) => (await import("./page.js")).pageTarget(url, timeout),
  async output({ output = "" }) {
    const bytes = withFile(output, () => readStart(output));
    // So much is an endless loop, and its start shows what went wrong.
    const isCut = bytes.length > MAX_FILE;
    const text = withFile(output, () => decodeOutput(isCut ? bytes.subarray(0, MB) : bytes));
    return { run: async () => ({ text, isFile: true, isCut }) };
  },
} satisfies Record<string, (options: Settled) => Promise<CheckTarget>>;

type Kind = keyof typeof TARGETS;

const IS_WINDOWS = process.platform === "win32";
const POWERSHELL = IS_WINDOWS ? " (in PowerShell, write '--' in quotes)" : "";

/** The kind of target that the options name, if any. Throws if they do not go together. */
export function kindOf(options: TargetOptions & { seed?: number }): Kind | undefined {
  const [kind, other] = (Object.keys(TARGETS) as Kind[]).filter(
    (name) => options[name] !== undefined,
  );
  if (other || options.command?.length === 0) throw needTarget();
  if (options.tty && kind !== "command") throw new Error("--tty is only for -- COMMAND");
  if (options.tty && IS_WINDOWS) throw new Error("--tty does not work on Windows; use WSL for it");
  if (options.seed !== undefined && kind === "command")
    throw new Error("--seed cannot reach a command, only a --program");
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
export function openTarget(options: TargetOptions): Promise<CheckTarget> {
  return TARGETS[kindOf(options) ?? "program"](settled(options));
}

/** Throws unless the options name a target that can be recorded. With `mayBeOwn`, each sample's own program will do. */
export function openRecorder(options: TargetOptions, mayBeOwn = false): Promise<CheckRecorder> {
  const kind = kindOf(options) ?? (mayBeOwn && "program");
  if (kind !== "program" && kind !== "command") throw needTarget("");
  return TARGETS[kind](settled(options));
}

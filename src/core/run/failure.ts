import type { SourceLine } from "../stdio/stdio.js";
import { messageOf } from "../text/errors.js";

/** Why a run was cut short, as plain data. With "start" the program never ran. */
export interface Failure {
  readonly kind: "start" | "crash" | "timeout" | "flood";
  readonly message: string;
  /** The line of the program that failed, where that is known. */
  readonly source?: SourceLine | undefined;
}

/** A Failure that can be thrown. */
export class RunError extends Error implements Failure {
  override readonly name = "RunError";

  constructor(
    readonly kind: Failure["kind"],
    message: string,
    readonly source?: SourceLine,
  ) {
    super(message);
  }
}

/** Far more than a program that does notice the end of its input would make. */
export const MAX_READS_PAST_END = 10_000;

export function errorOf({ kind, message, source }: Failure): RunError {
  return new RunError(kind, message, source);
}

/** Goes by the name, since each script of a page has a RunError class of its own. */
export function isRunError(error: unknown): error is RunError {
  return error instanceof Error && error.name === "RunError";
}

/** Whatever else a program throws is its crash. */
export function failureOf(error: unknown): Failure {
  if (!isRunError(error)) return { kind: "crash", message: messageOf(error) };
  const { kind, message, source } = error;
  return { kind, message, ...(source && { source }) };
}

/** The innermost line of a JavaScript module that is on the error's stack. */
export function lineIn(
  module: { url: string; name: string },
  error: unknown,
): SourceLine | undefined {
  const place = (error as Error | undefined)?.stack?.split(`${module.url}:`)[1];
  return place ? { file: module.name, line: Number.parseInt(place, 10) } : undefined;
}

export function timedOut(seconds: number): Failure {
  const message = `timed out after ${seconds} s (an endless loop, or waiting for something)`;
  return { kind: "timeout", message };
}

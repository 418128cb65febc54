// A built Node program as plain data. This folder is the code that runs around it.

import type { SourceLine } from "../../../core/stdio/stdio.js";

export interface Bundle {
  readonly main: string;
  /** The body of an async function. It gets Node's modules from `__given`. */
  readonly code: string;
  readonly files: readonly string[];
  /** For each line of the code: the index of its file and its line there, or 0 if it is not the program's. */
  readonly lines: readonly (readonly [file: number, line: number] | 0)[];
}

/** All that a page's module holds. */
export interface Packed {
  readonly bundle: Bundle;
  readonly data: readonly (readonly [path: string, base64: string])[];
  readonly isTraced: boolean;
}

/** Those of Node's modules that a page has. */
export const PAGE_MODULES =
  "console events fs fs/promises os path process readline readline/promises timers timers/promises tty url util".split(
    " ",
  );

/** What a stack calls the code. */
export const SCRIPT_NAME = "sample-run-bundle";

/** The source of a line of the code, which is counted from 1. */
export function lineOf({ files, lines }: Bundle, line: number): SourceLine | undefined {
  const place = lines[line - 1];
  return place ? { file: files[place[0]] ?? "", line: place[1] } : undefined;
}

/** The innermost line of the program's own on the error's stack. */
export function lineOfError(bundle: Bundle, error: unknown): SourceLine | undefined {
  const frames = String((error as Error | undefined)?.stack).split(`${SCRIPT_NAME}:`);
  return frames
    .slice(1)
    .map((frame) => lineOf(bundle, Number.parseInt(frame, 10)))
    .find(Boolean);
}

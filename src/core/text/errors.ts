export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `action`; an error from it gets `place` (a file, a line) in front of its message. */
export async function naming<T>(place: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw new Error(`${place}: ${messageOf(error)}`);
  }
}

/** A fault at a line of a text. A reader of a larger file can move it to that file's line. */
export class LineError extends Error {
  constructor(
    readonly line: number,
    readonly reason: string,
  ) {
    super(`line ${line}: ${reason}`);
  }
}

import { messageOf } from "../core/text/errors.js";
import type { Refused } from "../languages/language.js";

/** A program that does not build. `messages` are the compiler's. */
export class BuildError extends Error {
  readonly messages: string;

  constructor({ error, messages }: Refused) {
    // Some reports show only this one line, so it names an error if the headline does not.
    const first = [error, ...messages.split("\n")].find((line) => /error/i.test(line))?.trim();
    super(first && first !== error.trim() && !/:\d/.test(error) ? `${error}: ${first}` : error);
    this.messages = messages;
  }
}

/** As `messageOf`, but for a failed build it gives all of the compiler's messages. */
export function fullMessageOf(error: unknown): string {
  return (error instanceof BuildError && error.messages.trim()) || messageOf(error);
}

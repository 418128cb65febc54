import { messageOf } from "../text/errors.js";

/** Why a run was cut short. With "start" the program never ran, so nothing is known of it. */
export class Failure extends Error {
  constructor(
    readonly kind: "start" | "crash" | "timeout" | "flood",
    message: string,
  ) {
    super(message);
  }
}

/** Whatever else a program throws is its crash. */
export function failureOf(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("crash", messageOf(error));
}

export function timedOut(seconds: number): Failure {
  const message = `timed out after ${seconds} s (an endless loop, or waiting for something)`;
  return new Failure("timeout", message);
}

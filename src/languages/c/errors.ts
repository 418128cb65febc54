import type { Refused } from "../language.js";

/** A fault of the sources. `messages` are the compiler's own, with files and lines. */
export class CompileError extends Error {
  constructor(
    readonly kind: keyof typeof SUMMARIES,
    readonly messages = "",
    summary = SUMMARIES[kind],
  ) {
    super(summary);
  }

  get refused(): Refused {
    return {
      error: this.message,
      messages: this.messages,
      ...(this.kind === "mains" && { isUndecided: true }),
    };
  }
}

const SUMMARIES = {
  compile: "the program does not compile",
  link: "the program does not link",
  mains: "several files could be the program",
  main: "the program has no main(): it needs int main() or int main(int argc, char *argv[])",
};

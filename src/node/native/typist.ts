// Decides when a command gets its next line.

import { setTimeout as sleep } from "node:timers/promises";
import type { Child } from "./child.js";
import { type Look, lookAt } from "./waiting.js";

/**
 * Where the system does not tell, this much silence is taken for a read. After a line break it must
 * outlast the start of Java, or a pause of a second.
 */
const QUIET_MS = { afterPrompt: 300, otherwise: 1500 };
/** A timer that is set to less than this is waited for, in case the prompt comes after it. Longer ones are no pause. */
const TIMER_MS = 3000;
/** Too short for a person to notice, and long enough to leave the processor to the command. */
const MAX_POLL_MS = 20;

export class Typist {
  /** What has been printed since the last input. */
  #printed = "";
  #quietSince = Date.now();
  #count = 0;
  #ready: { look: Look; isSure: boolean } | undefined;
  /** The look at which the last line was typed. */
  #last: Look | undefined;

  constructor(
    private readonly signal: AbortSignal,
    /** The output that is expected before each input, if that is known. */
    private readonly prompts: readonly string[],
    /** Gets the numbers of the inputs whose place is only a guess. */
    private readonly guesses: number[],
  ) {}

  hear(text: string): void {
    // An answer before the program has gone back to sleep shows that it was waiting for the line.
    if (this.#last?.waits === "maybe" && this.guesses.at(-1) === this.#count) this.guesses.pop();
    this.#printed += text;
    this.#quietSince = Date.now();
  }

  /** Resolves once the command waits for input and its output has been heard, or the run is over. */
  async ready(child: Child): Promise<void> {
    this.#quietSince = Date.now();
    for (let pause = 1; !this.signal.aborted; pause = Math.min(pause * 1.3, MAX_POLL_MS)) {
      const before = lookAt(child);
      await child.drain();
      const look = before.waits === "no" ? before : lookAt(child);
      const isStill = look.waits === before.waits && look.reader === before.reader;
      // On a terminal, the line takes a moment to wake its reader.
      const hasRead = !look.reader || look.reader !== this.#last?.reader;
      if (hasRead && look.all) this.#last = undefined;
      if (isStill && hasRead && look.waits !== "no" && child.isRunning()) {
        const isExpected = this.#printed === this.prompts[this.#count];
        const isSure = isExpected || (look.waits === "yes" && look.all === before.all);
        if (isSure || Date.now() - this.#quietSince > this.#quietNeeded(look)) {
          this.#ready = { look, isSure };
          return;
        }
      }
      await sleep(pause);
    }
  }

  /** Call it as the line that the command is ready for is typed. */
  typed(): void {
    [this.#last, this.#printed] = [this.#ready?.look, ""];
    this.#count++;
    if (!this.#ready?.isSure) this.guesses.push(this.#count);
  }

  #quietNeeded({ waits, timer = 0 }: Look): number {
    if (waits !== "unknown" && timer <= TIMER_MS) return TIMER_MS + QUIET_MS.afterPrompt;
    return /[^\n]$/.test(this.#printed.slice(-1)) ? QUIET_MS.afterPrompt : QUIET_MS.otherwise;
  }
}

// What to tell a user whose command needs a terminal, or a folder of its own.

import { IS_WINDOWS } from "./child.js";

export const USE_TTY = IS_WINDOWS ? "and on Windows there is none" : "so add --tty";
export const NO_PROMPTS =
  "nothing was printed before the input. On a pipe, C holds back what printf writes: call " +
  "fflush(stdout) after each prompt, or setbuf(stdout, NULL) first in main. " +
  `A program that prompts only on a terminal needs one, ${USE_TTY}`;
export const USE_FILES = "with --files DIR, each run starts in a fresh copy of that folder";

// The menu of start.cpp.

import { EndOfInput, Scanner } from "../core/stdio/scanner.js";
import type { Stdio } from "../core/stdio/stdio.js";
import { LAUNCHER_MENU } from "./launcher-menu.js";
import { rps } from "./rps.js";
import { startTests } from "./suite.js";

const RUN_TESTS = 1;
const RUN_GAME = 2;

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Runs the test suite for 1 and the game for 2, and otherwise ends
 *           silently. Gives the exit code.
 */
export async function launcher(io: Stdio): Promise<number> {
  io.write(LAUNCHER_MENU);
  try {
    // The rest of the line is dropped with this scanner.
    const choice = await new Scanner(io).readInteger();
    if (choice === RUN_GAME) {
      return await rps(io);
    }
    if (choice === RUN_TESTS) {
      startTests(io);
    }
  } catch (error) {
    if (!(error instanceof EndOfInput)) {
      throw error;
    }
  }
  return 0;
}

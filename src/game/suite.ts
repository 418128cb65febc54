// The test suite of test.cpp. It prints what the game's functions give, so
// any fault in them changes its output.

import {
  announceRoundWinner,
  announceWinner,
  type Output,
} from "./messages.js";
import { isMoveGood, isRoundWinner } from "./rules.js";

/** The functions under test. */
export const GAME_FUNCTIONS = {
  isMoveGood,
  isRoundWinner,
  announceRoundWinner,
  announceWinner,
};

const CHARACTERS = "rqpsRPSQlkx1?";
const LEGAL_MOVES = "rpsRPS";
const WINNING_PAIRS: readonly string[] = ["rs", "pr", "sp"];
const NAMES: readonly string[] = ["Rocky", "Rana Makki", "x", ""];

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Prints one case, with truth values as C++ prints them.
 */
function printCase(
  io: Output,
  label: string,
  expected: boolean,
  actual: boolean,
): void {
  io.write(
    `${label}: Expected: ${Number(expected)}, Actual: ${Number(actual)}\n`,
  );
}

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Calls each function within its Requires clause and prints what
 *           it gives.
 */
export function startTests(io: Output, game = GAME_FUNCTIONS): void {
  io.write("\nExecuting your test cases\n");

  io.write("Now testing function isMoveGood()\n");
  for (const move of CHARACTERS) {
    const expected = LEGAL_MOVES.includes(move);
    printCase(io, `'${move}'`, expected, game.isMoveGood(move));
  }

  io.write("\nNow testing function isRoundWinner()\n");
  for (const move of LEGAL_MOVES) {
    for (const other of LEGAL_MOVES) {
      const expected = WINNING_PAIRS.includes((move + other).toLowerCase());
      const actual = game.isRoundWinner(move, other);
      printCase(io, `'${move}' and '${other}'`, expected, actual);
    }
  }

  for (const announce of ["announceRoundWinner", "announceWinner"] as const) {
    io.write(`\nNow testing function ${announce}()\n`);
    for (const name of NAMES) {
      io.write(`"${name}": `);
      game[announce](io, name);
    }
  }
}

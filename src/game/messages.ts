// The game's fixed text. Every space counts, the trailing ones too.

import type { Stdio } from "../core/stdio/stdio.js";
import { CLASSIC, type Variant } from "./rules.js";

export type Output = Pick<Stdio, "write">;

export const NAME_ERROR = 1;
export const MOVE_ERROR = 2;

const DASHES = "----------------------------------------\n";

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Prints the opening banner.
 */
export function printInitialHeader(io: Output): void {
  io.write(DASHES);
  io.write("               EECS 183                 \n");
  io.write("          Rock-Paper-Scissors           \n");
  io.write(`${DASHES}\n`);
}

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Prints the three choices and the prompt for one.
 */
export function printMenu(io: Output): void {
  io.write(
    "\n\nMenu Options\n" +
      "------------\n" +
      "1) Play rock, paper, scissors\n" +
      "2) Play rock, paper, scissors, lizard, spock\n" +
      "3) Quit\n\n" +
      "Choice --> ",
  );
}

/**
 * Requires: errorNumber is NAME_ERROR or MOVE_ERROR.
 * Modifies: output.
 * Effects:  Says that a default stands in for the name or the move.
 */
export function printErrorMessage(io: Output, errorNumber: number): void {
  if (errorNumber === NAME_ERROR) {
    io.write("\nERROR: Illegal name given, using default\n\n");
  } else {
    io.write("\nERROR: Illegal move given, using default\n");
  }
}

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Prints the closing banner.
 */
export function printCloser(io: Output): void {
  io.write(`\n${DASHES}`);
  io.write("           Thanks for playing           \n");
  io.write("          Rock-Paper-Scissors!          \n");
  io.write(`${DASHES}\n`);
}

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Names the round's winner; an empty name means a draw.
 */
export function announceRoundWinner(io: Output, winnerName: string): void {
  if (winnerName === "") {
    io.write("This round is a draw!\n\n");
  } else {
    io.write(`${winnerName} wins the round!\n\n`);
  }
}

/**
 * Requires: nothing.
 * Modifies: output.
 * Effects:  Congratulates the game's winner; an empty name means none.
 */
export function announceWinner(
  io: Output,
  winnerName: string,
  rules: Variant = CLASSIC,
): void {
  if (winnerName === "") {
    io.write("No winner!\n");
  } else {
    io.write(`Congratulations ${winnerName}!\n`);
    io.write(`You won EECS 183 ${rules.title}!\n`);
  }
}

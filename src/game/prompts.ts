// The game's three questions.

import type { Scanner } from "../core/stdio/scanner.js";
import {
  MOVE_ERROR,
  NAME_ERROR,
  printErrorMessage,
  printMenu,
} from "./messages.js";
import { CLASSIC, isMoveGood, type Variant } from "./rules.js";

export const PLAYER_ONE = 1;
export const PLAYER_TWO = 2;

export const PLAY_CLASSIC = 1;
export const PLAY_LIZARD_SPOCK = 2;
export const QUIT = 3;

const DEFAULT_NAME_ONE = "Rocky";
const DEFAULT_NAME_TWO = "Creed";
const DEFAULT_MOVE = "r";

/**
 * Requires: playerNumber is 1 or 2.
 * Modifies: input, output.
 * Effects:  Gives the line typed, or that player's default if it is empty.
 */
export async function getName(
  io: Scanner,
  playerNumber: number,
): Promise<string> {
  io.write(`Player ${playerNumber}, enter your name: `);
  const name = await io.readLine();
  if (name === "") {
    printErrorMessage(io, NAME_ERROR);
    return playerNumber === PLAYER_ONE ? DEFAULT_NAME_ONE : DEFAULT_NAME_TWO;
  }
  io.write("\n");
  return name;
}

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Prints the menu and asks until it can give 1, 2 or 3.
 */
export async function getMenuChoice(io: Scanner): Promise<number> {
  while (true) {
    printMenu(io);
    const choice = await io.readInteger();
    io.write("\n");
    if (choice !== null && choice >= PLAY_CLASSIC && choice <= QUIT) {
      return choice;
    }
    io.write("Invalid menu choice\n");
  }
}

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Gives the next character that is not white space, or rock if
 *           that is no legal move.
 */
export async function getMove(
  io: Scanner,
  playerName: string,
  rules: Variant = CLASSIC,
): Promise<string> {
  io.write(`${playerName}, enter your move: `);
  const move = await io.readCharacter();
  if (!isMoveGood(move, rules)) {
    printErrorMessage(io, MOVE_ERROR);
    return DEFAULT_MOVE;
  }
  io.write("\n");
  return move;
}

// Rock-Paper-Scissors for two players, as EECS 183's Project 2 specifies it.

import { EndOfInput, Scanner } from "../core/stdio/scanner.js";
import type { Stdio } from "../core/stdio/stdio.js";
import {
  announceRoundWinner,
  announceWinner,
  printCloser,
  printInitialHeader,
} from "./messages.js";
import {
  getMenuChoice,
  getMove,
  getName,
  PLAY_CLASSIC,
  PLAY_LIZARD_SPOCK,
  PLAYER_ONE,
  PLAYER_TWO,
  QUIT,
} from "./prompts.js";
import { CLASSIC, isRoundWinner, LIZARD_SPOCK, type Variant } from "./rules.js";

/** The game behind each menu choice. */
export type Games = Readonly<Record<number, Variant>>;

export const MAX_ROUNDS = 3;

const DRAW = 0;
const EXIT_SUCCESS = 0;
const EXIT_INPUT_ENDED = 1;

const BASE_GAMES: Games = { [PLAY_CLASSIC]: CLASSIC };
const SMORE_GAMES: Games = { ...BASE_GAMES, [PLAY_LIZARD_SPOCK]: LIZARD_SPOCK };

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Gets both moves. Gives 0 for a draw, else the winner's number.
 */
export async function doRound(
  io: Scanner,
  p1Name: string,
  p2Name: string,
  rules: Variant = CLASSIC,
): Promise<number> {
  const p1Move = await getMove(io, p1Name, rules);
  const p2Move = await getMove(io, p2Name, rules);
  if (isRoundWinner(p1Move, p2Move)) {
    return PLAYER_ONE;
  }
  return isRoundWinner(p2Move, p1Move) ? PLAYER_TWO : DRAW;
}

/**
 * Requires: gameType is 1 or 2.
 * Modifies: input, output.
 * Effects:  Plays all three rounds and gives the winner's name, or an empty
 *           one. A type that games lacks is under construction.
 */
export async function doGame(
  io: Scanner,
  p1Name: string,
  p2Name: string,
  gameType: number,
  games: Games = BASE_GAMES,
): Promise<string> {
  const rules = games[gameType];
  if (rules === undefined) {
    io.write("Under Construction\n");
    return "";
  }

  // Scoring by number keeps two players of one name apart.
  let p1Lead = 0;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const winner = await doRound(io, p1Name, p2Name, rules);
    if (winner === PLAYER_ONE) {
      p1Lead++;
      announceRoundWinner(io, p1Name);
    } else if (winner === PLAYER_TWO) {
      p1Lead--;
      announceRoundWinner(io, p2Name);
    } else {
      announceRoundWinner(io, "");
    }
  }
  if (p1Lead === 0) {
    return "";
  }
  return p1Lead > 0 ? p1Name : p2Name;
}

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Asks for two names and plays until the players quit. Gives the
 *           exit code: 0, or 1 if input ends first.
 */
export async function rps(stdio: Stdio, games = BASE_GAMES): Promise<number> {
  const io = new Scanner(stdio);
  let exitCode = EXIT_SUCCESS;
  printInitialHeader(io);
  try {
    const p1Name = await getName(io, PLAYER_ONE);
    const p2Name = await getName(io, PLAYER_TWO);
    let choice = await getMenuChoice(io);
    while (choice !== QUIT) {
      const winnerName = await doGame(io, p1Name, p2Name, choice, games);
      announceWinner(io, winnerName, games[choice]);
      choice = await getMenuChoice(io);
    }
  } catch (error) {
    if (!(error instanceof EndOfInput)) {
      throw error;
    }
    io.write("\n");
    exitCode = EXIT_INPUT_ENDED;
  }
  printCloser(io);
  return exitCode;
}

/**
 * Requires: nothing.
 * Modifies: input, output.
 * Effects:  Plays as rps does, with lizard-Spock as choice 2.
 */
export function rpsSmore(stdio: Stdio): Promise<number> {
  return rps(stdio, SMORE_GAMES);
}

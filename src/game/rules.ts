// What beats what, for both games.

/** One game: the name on its winner's line, and its moves' letters. */
export interface Variant {
  readonly title: string;
  readonly letters: readonly string[];
}

/** A hand shape, and the letters of the shapes that it beats. */
export interface Shape {
  readonly name: string;
  readonly beats: readonly string[];
}

export const SHAPES: Readonly<Record<string, Shape>> = {
  r: { name: "rock", beats: ["s", "l"] },
  p: { name: "paper", beats: ["r", "k"] },
  s: { name: "scissors", beats: ["p", "l"] },
  l: { name: "lizard", beats: ["p", "k"] },
  k: { name: "Spock", beats: ["r", "s"] },
};

export const CLASSIC: Variant = {
  title: "Rock-Paper-Scissors",
  letters: ["r", "p", "s"],
};

export const LIZARD_SPOCK: Variant = {
  title: "Rock-Paper-Scissors-Lizard-Spock",
  letters: ["r", "p", "s", "l", "k"],
};

/**
 * Requires: move is one character.
 * Modifies: nothing.
 * Effects:  Tells whether move is one of the game's letters, in either case.
 */
export function isMoveGood(move: string, rules: Variant = CLASSIC): boolean {
  // Lowering the move instead would let the Kelvin sign pass for a k.
  return rules.letters.some(
    (letter) => move === letter || move === letter.toUpperCase(),
  );
}

/**
 * Requires: both moves are legal.
 * Modifies: nothing.
 * Effects:  Tells whether move beats opponentMove. A draw is no win.
 */
export function isRoundWinner(move: string, opponentMove: string): boolean {
  const shape = SHAPES[move.toLowerCase()];
  return shape?.beats.includes(opponentMove.toLowerCase()) === true;
}

import { firstCharacter } from "../text/characters.js";
import type { Stdio } from "./stdio.js";

const INT_MIN = -(2 ** 31);
const INT_MAX = 2 ** 31 - 1;

export class EndOfInput extends Error {}

/** Stdio that reads as C++'s cin does. Each read throws EndOfInput once input has ended. */
export class Scanner {
  readonly #io: Stdio;
  /** What is left of the current line; null when its line ending has been read too. */
  #rest: string | null = null;

  constructor(io: Stdio) {
    this.#io = io;
  }

  write(text: string): void {
    this.#io.write(text);
  }

  /** `getline(cin, line)` */
  async readLine(): Promise<string> {
    const line = this.#rest ?? (await this.#io.readLine());
    if (line === null) throw new EndOfInput();
    this.#rest = null;
    return line;
  }

  /** `cin >> character` */
  async readCharacter(): Promise<string> {
    const text = await this.#skipWhiteSpace();
    const character = firstCharacter(text);
    this.#rest = text.slice(character.length);
    return character;
  }

  /** `cin >> integer`. Where cin would fail, gives null and discards the rest of the line. */
  async readInteger(): Promise<number | null> {
    const text = await this.#skipWhiteSpace();
    const digits = /^[+-]?\d+/.exec(text)?.[0];
    const value = Number(digits);
    if (digits === undefined || value < INT_MIN || value > INT_MAX) return null;
    this.#rest = text.slice(digits.length);
    return value;
  }

  async #skipWhiteSpace(): Promise<string> {
    for (;;) {
      const text = (await this.readLine()).replace(/^[ \t-\r]+/, "");
      if (text !== "") return text;
    }
  }
}

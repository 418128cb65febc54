// One level of a YAML file, whose errors name the key and its line.

import { type Document, isMap, isScalar, LineCounter, parseDocument } from "yaml";
import { normalizeText } from "../core/text/decode.js";
import { LineError, messageOf } from "../core/text/errors.js";

const STAR_ADVICE = 'put a pattern that starts with * in quotes, as "*.md"';

export class Settings {
  private constructor(
    private readonly values: ReadonlyMap<unknown, unknown>,
    private readonly lineAt: (path: readonly string[]) => number,
    private readonly path: readonly string[],
  ) {}

  /** Every value stays text as it was written, so an answer of 007 or 1.50 is not changed. */
  static parse(saved: string): Settings {
    const text = normalizeText(saved);
    const lineCounter = new LineCounter();
    const options = { schema: "failsafe", merge: true, prettyErrors: false, lineCounter } as const;
    const document = parseDocument(text, options);
    const lineOf = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
    const star = /(?<=(?:^|[:[,-])[ \t]*)(?<!#.*)\*[*./]/m.exec(text);
    const refuse = (offset: number, message: string): never => {
      throw new LineError(lineOf(offset), message);
    };
    const [error] = document.errors;
    if (error) {
      const line = text.split("\n")[lineOf(error.pos[0]) - 1]?.trim();
      const isStar = star && lineOf(star.index) === lineOf(error.pos[0]);
      refuse(error.pos[0], `${line}: ${isStar ? STAR_ADVICE : error.message}`);
    }
    let values: unknown;
    try {
      values = document.toJS({ mapAsMap: true }) || new Map();
    } catch (error) {
      refuse(star?.index ?? 0, star ? STAR_ADVICE : messageOf(error));
    }
    if (!(values instanceof Map)) return refuse(0, "it must hold keys and values, as out: docs");
    return new Settings(values, (path) => lineOf(offsetOf(document, path)), []);
  }

  get keys(): string[] {
    return [...this.values.keys()].map(String);
  }

  lineOf(key?: string): number {
    return this.lineAt(key === undefined ? this.path : [...this.path, key]);
  }

  /** Without a key, the fault is of this level as a whole. */
  refuse(key: string | undefined, message: string): never {
    const name = key ?? this.path.at(-1);
    throw new LineError(this.lineOf(key), name ? `${name}: ${message}` : message);
  }

  requireKnown(known: readonly string[]): void {
    const other = this.keys.find((key) => !known.includes(key));
    if (other !== undefined) this.refuse(other, `no such key here; use ${known.join(", ")}`);
  }

  under(key: string): Settings {
    const values = this.values.get(key);
    if (!(values instanceof Map)) this.refuse(key, "write its keys on indented lines below it");
    return new Settings(values, this.lineAt, [...this.path, key]);
  }

  text(key: string): string | undefined {
    if (!this.values.has(key)) return undefined;
    const value = this.values.get(key);
    if (typeof value !== "string") this.refuse(key, "give one value, not a list or more keys");
    return value.trim() || this.refuse(key, "it has no value");
  }

  /** A single value counts as a list of one. */
  list(key: string): string[] {
    const items = this.values.has(key) ? [this.values.get(key)].flat() : [];
    if (items.every((item) => typeof item === "string")) return items;
    return this.refuse(key, "give a value or a list of values; put one with : or [ in quotes");
  }

  /** The entries of a list, each of which may be a value or have keys of its own. */
  entries(key: string): (string | Settings)[] {
    const items = this.values.has(key) ? [this.values.get(key)].flat() : [];
    return items.map((item) => {
      if (item instanceof Map) return new Settings(item, this.lineAt, [...this.path, key]);
      return typeof item === "string" ? item : this.refuse(key, "a list cannot hold another list");
    });
  }

  number(key: string, least: number): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    const value = Number(text);
    return Number.isFinite(value) && value >= least
      ? value
      : this.refuse(key, `give a number of ${least} or more, not ${text}`);
  }

  oneOf<Choice extends string>(key: string, ...choices: Choice[]): Choice | false | undefined {
    const value = this.text(key);
    if (value === undefined || choices.includes(value as Choice)) return value as Choice;
    if (value.toLowerCase() === "false") return false;
    return this.refuse(key, `use ${choices.join(", ")} or false, not ${value}`);
  }
}

/** Where the last key of the path is written or, if it is not, the nearest one above it. */
function offsetOf(document: Document, path: readonly string[]): number {
  let [node, offset]: [unknown, number] = [document.contents, 0];
  for (const name of path) {
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.value === name);
    if (!pair || !isScalar(pair.key)) break;
    [node, offset] = [pair.value, pair.key.range?.[0] ?? offset];
  }
  return offset;
}

// The reads that block: `prompt()`, and the packages prompt-sync and readline-sync.

import type { Machine } from "../../machine/machine.js";
import { bytesOf, refuseRawKeys } from "./streams.js";

type Ask = (question: unknown, hidden?: boolean) => string | null;

/** Gives null at the end of input. */
export function askerOf(machine: Machine): Ask {
  return (question, hidden = false) => {
    machine.write(bytesOf(question ?? ""));
    const line = new TextDecoder().decode(machine.read(Infinity, { hidden }));
    if (hidden && line) machine.write(bytesOf("\n"));
    return line ? line.slice(0, -1) : null;
  };
}

interface PromptOptions {
  ask?: string;
  value?: string;
  echo?: string;
}

export function promptSync(ask: Ask): () => unknown {
  const prompt = (...given: (string | PromptOptions | undefined)[]): string | null => {
    const options = given.find((each) => typeof each === "object") ?? {};
    const [question = options.ask, fallback = options.value] = given.filter(
      (each) => typeof each !== "object",
    );
    const line = ask(question, "echo" in options);
    return line === "" ? (fallback ?? "") : line;
  };
  return () => Object.assign(prompt, { hide: (question: string) => ask(question, true) });
}

type Pattern = string | number | RegExp | ((line: string) => unknown);

interface QuestionOptions {
  prompt?: string;
  hideEchoBack?: boolean;
  defaultInput?: string;
  keepWhitespace?: boolean;
  caseSensitive?: boolean;
  limit?: Pattern | Pattern[];
  limitMessage?: string;
  trueValue?: Pattern | Pattern[];
  falseValue?: Pattern | Pattern[];
}

const LIMIT_MESSAGE = "Input another, please.$<( [)limit(])>";
/** As `$<limit>`, or with text around it that shows only if it has a value. */
const PLACEHOLDER = /\$<(?:\((.*?)\))?(limit|defaultInput|lastInput)(?:\((.*?)\))?>/g;

export function readlineSync(ask: Ask, say: (text: string) => unknown): object {
  const defaults: QuestionOptions = { prompt: "> " };

  function question(query: unknown = "", given?: QuestionOptions): string | boolean {
    const options = { ...defaults, ...given };
    const { defaultInput = "", limitMessage = LIMIT_MESSAGE, caseSensitive } = options;
    const limits = [options.limit ?? []].flat();
    const words = limits.filter((each) => typeof each === "string" || typeof each === "number");
    const values: Record<string, string> = {
      limit: words.join(words.length > 2 ? ", " : "/"),
      defaultInput,
    };
    const filled = (text: unknown): string =>
      String(text).replace(PLACEHOLDER, (_, before = "", name, after = "") =>
        values[name] ? before + values[name] + after : "",
      );
    const folded = (text: string): string => (caseSensitive ? text : text.toLowerCase());
    for (;;) {
      const typed = ask(filled(query), options.hideEchoBack);
      const line = (options.keepWhitespace ? typed : typed?.trim()) || defaultInput;
      const fits = (pattern: Pattern): unknown => {
        if (typeof pattern === "function") return pattern(line);
        if (typeof pattern === "number") return Number.parseFloat(line) === pattern;
        return typeof pattern === "string" ? folded(pattern) === folded(line) : pattern.test(line);
      };
      if (limits.length === 0 || limits.some(fits)) {
        if ([options.trueValue ?? []].flat().some(fits)) return true;
        return [options.falseValue ?? []].flat().some(fits) ? false : line;
      }
      values.lastInput = line;
      if (limitMessage) say(`${filled(limitMessage)}\n`);
    }
  }

  const numeric =
    (parse: (text: string) => number) =>
    (query: unknown, options?: QuestionOptions): number => {
      const limit = (line: string): boolean => !Number.isNaN(parse(line));
      const limitMessage = "Input valid number, please.";
      return parse(String(question(query, { limitMessage, ...options, limit })));
    };
  const prompt = (options?: QuestionOptions): string | boolean =>
    question(options?.prompt ?? defaults.prompt, options);
  return {
    question,
    prompt,
    questionInt: numeric((text) => Number.parseInt(text, 10)),
    questionFloat: numeric(Number.parseFloat),
    promptLoop(handle: (line: unknown) => unknown, options?: QuestionOptions): void {
      while (!handle(prompt(options)));
    },
    setDefaultOptions: (options: QuestionOptions) => Object.assign(defaults, options),
    ...Object.fromEntries(
      ["keyIn", "keyInYN", "keyInYNStrict", "keyInPause", "keyInSelect"].map((name) => [
        name,
        () => refuseRawKeys(name),
      ]),
    ),
  };
}

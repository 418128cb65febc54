// `console`, as Node has it. Values are never coloured, so a page and an autograder print the same.

import type * as Util from "node:util";
import { widthOf } from "../../../core/text/width.js";
import { CURSOR, type Stdout } from "./streams.js";

export type Formatter = Pick<typeof Util, "format" | "inspect">;

export function consoleOf(
  stdout: Stdout,
  stderr: Stdout,
  { format, inspect }: Formatter,
  now: () => number,
): object {
  let indent = "";
  const [counts, starts] = [new Map<string, number>(), new Map<string, number>()];
  const printer =
    (stream: Stdout) =>
    (...values: unknown[]): void =>
      void stream.write(`${indent}${format(...values).replaceAll("\n", `\n${indent}`)}\n`);
  const [log, error] = [printer(stdout), printer(stderr)];
  const group = (...label: unknown[]): void => {
    if (label.length > 0) log(...label);
    indent += "  ";
  };
  const timeLog = (label = "default"): void =>
    log(`${label}: ${now() - (starts.get(label) ?? 0)}ms`);
  return {
    ...{ log, info: log, debug: log, error, warn: error, trace: error },
    ...{ group, groupCollapsed: group, timeLog, timeEnd: timeLog },
    groupEnd(): void {
      indent = indent.slice(2);
    },
    dir: (value: unknown, options?: Util.InspectOptions) => log("%s", inspect(value, options)),
    table: (rows: unknown, columns?: string[]) =>
      log(isObject(rows) ? tableOf(rows, columns, inspect) : rows),
    assert(isTrue: unknown, ...words: unknown[]): void {
      if (!isTrue) error(`Assertion failed${words.length > 0 ? `: ${format(...words)}` : ""}`);
    },
    count: (label = "default") =>
      log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    countReset: (label = "default") => void counts.delete(label),
    time: (label = "default") => void starts.set(label, now()),
    clear: () =>
      void (stdout.isTTY && stdout.write(CURSOR.cursorTo(0, 0) + CURSOR.clearScreenDown())),
  };
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

function tableOf(data: object, only: string[] | undefined, inspect: Formatter["inspect"]): string {
  const show = (value: unknown): string => {
    const isLarge = isObject(value) && !Array.isArray(value) && Object.keys(value).length > 2;
    return inspect(value, { depth: isLarge ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
  };
  const cells = cellsOf(data, only, show);
  const widths = (cells[0] ?? []).map((_, column) =>
    Math.max(...cells.map((row) => widthOf(row[column] ?? ""))),
  );
  const rule = ([left, middle, right]: string): string =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const [head, ...body] = cells.map((row) => {
    const padded = row.map((cell, at) => cell + " ".repeat((widths[at] ?? 0) - widthOf(cell)));
    return `│ ${padded.join(" │ ")} │`;
  });
  return [rule("┌┬┐"), head, rule("├┼┤"), ...body, rule("└┴┘")].join("\n");
}

/** The heading, and then each row. */
function cellsOf(
  data: object,
  only: string[] | undefined,
  show: (value: unknown) => string,
): string[][] {
  if (data instanceof Map || data instanceof Set) {
    const rows = [...data].map((each, at) => [at, ...(data instanceof Map ? each : [each])]);
    const head = ["(iteration index)", ...(data instanceof Map ? ["Key"] : []), "Values"];
    return [head, ...rows.map((row) => row.map(show))];
  }
  const rows = Object.entries(data);
  const keys =
    only ?? Object.keys(Object.assign({}, ...rows.map(([, row]) => row).filter(isObject)));
  const hasValues = rows.some(([, row]) => !isObject(row));
  return [
    ["(index)", ...keys, ...(hasValues ? ["Values"] : [])],
    ...rows.map(([index, row]) => [
      index,
      ...keys.map((key) => (isObject(row) && key in row ? show(row[key]) : "")),
      ...(hasValues ? [isObject(row) ? "" : show(row)] : []),
    ]),
  ];
}

import { type CheckOptions, check as checkFiles } from "../check/check.js";
import { REPORTERS } from "../check/reporters/table.js";
import { findCourse } from "../course/find.js";
import type { Result } from "../judge/result.js";
import { expand } from "./patterns.js";
import { showProgress, warn } from "./warn.js";

type OnProgress = NonNullable<CheckOptions["onProgress"]>;

export const hasColor = (): boolean =>
  !!process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export async function check(
  patterns: readonly string[],
  { reporter, ...options }: CheckOptions & { reporter: string },
): Promise<void> {
  const files = await expand(patterns);
  const results = await report(reporter, (onProgress) =>
    checkFiles(files, { ...options, onProgress }),
  );
  const named = new Set(
    results.flatMap(({ name }) => [name, name.replace(/:\d+(?: \(.*\))?$/, "")]),
  );
  const empty = files.filter((file) => !named.has(file));
  const advice = findCourse()
    ? "in a course, name no file; --only NAME picks an assignment"
    : "there is no <sample-run> with a sample; sample-run import makes them";
  if (!results[0]) warn(`nothing was checked: ${advice}`);
  else if (isIdle(results)) warn("nothing was checked: give --program PROGRAM or -- COMMAND");
  else if (empty[0]) warn(`no sample was found in ${empty.join(", ")}`);
}

const isIdle = (results: readonly Result[]): boolean =>
  results.every(({ status }) => status === "skipped");

export function exitCodeOf(results: readonly Result[]): number {
  const statuses = new Set(results.map(({ status }) => status));
  return statuses.has("error") || isIdle(results) ? 2 : Number(statuses.has("failed"));
}

/** Runs a check, prints its results with the reporter of that name, and sets the exit code. */
export async function report(
  name: string,
  run: (onProgress: OnProgress) => Promise<Result[]>,
): Promise<Result[]> {
  const reporter = Object.hasOwn(REPORTERS, name) && REPORTERS[name];
  if (!reporter) throw new Error(`--reporter ${name}: use ${Object.keys(REPORTERS).join(", ")}`);
  // Only a check that reaches its end may exit 0.
  process.exitCode = 2;
  const results = await run((done, total) =>
    showProgress(done < total ? `Checked ${done} of ${total}` : ""),
  );
  process.exitCode = exitCodeOf(results);
  if (results[0] || name !== "text") process.stdout.write(reporter(results, { color: hasColor() }));

  const messages = results.flatMap(({ name, status, message, warnings = [] }) =>
    status === "error" ? message : warnings.map((warning) => `${name}: ${warning}`),
  );
  // A command that cannot start is the same error for every file.
  for (const message of new Set(messages)) warn(message);
  return results;
}

import { type CheckOptions, check as checkFiles } from "../course/check/check.js";
import { REPORTERS } from "../course/check/reporters/table.js";
import { expand } from "./patterns.js";
import { showProgress, warn } from "./warn.js";

export async function check(
  patterns: readonly string[],
  { reporter: name, ...options }: CheckOptions & { reporter: string },
): Promise<void> {
  const reporter = Object.hasOwn(REPORTERS, name) && REPORTERS[name];
  if (!reporter) throw new Error(`--reporter ${name}: use ${Object.keys(REPORTERS).join(", ")}`);
  if (patterns.length === 0 && options.url === undefined) throw new Error("name a file to check");
  // Only a check that reaches its end may exit 0.
  process.exitCode = 2;
  const onProgress = (done: number, total: number): void =>
    showProgress(done < total ? `Checked ${done} of ${total}` : "");
  const files = patterns.flatMap(expand);
  const results = await checkFiles(files, { ...options, onProgress });

  const color = !!process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const statuses = new Set(results.map(({ status }) => status));
  const isIdle = results.every(({ status }) => status === "skipped");
  process.exitCode = statuses.has("error") || isIdle ? 2 : Number(statuses.has("failed"));
  if (results.length > 0 || name !== "text") process.stdout.write(reporter(results, { color }));

  const remarks = results.flatMap(({ name, status, message, warnings = [] }) =>
    status === "error" ? message : warnings.map((warning) => `${name}: ${warning}`),
  );
  // A command that cannot start is the same error for every file.
  for (const remark of new Set(remarks)) warn(remark);
  const named = new Set(
    results.flatMap(({ name }) => [name, name.replace(/:\d+(?: \(.*\))?$/, "")]),
  );
  const empty = files.filter((file) => !named.has(file));
  if (!isIdle && empty[0]) warn(`no sample was found in ${empty.join(", ")}`);
  if (isIdle)
    warn(
      `nothing was checked: ${results[0] ? "give --program PROGRAM or -- COMMAND" : "there is no <sample-run> with a sample; sample-run import makes them"}`,
    );
}

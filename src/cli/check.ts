import { type CheckOptions, checkFiles } from "../check/check.js";
import { text } from "../check/reporters/text.js";
import { openTarget, type TargetOptions } from "../check/targets/table.js";
import { warn } from "./warn.js";

const USAGE = "--program PROGRAM, --url PAGE, --output FILE or -- COMMAND";

export async function check(
  files: readonly string[],
  options: TargetOptions & CheckOptions,
): Promise<void> {
  if (options.update && (options.url ?? options.output) !== undefined) {
    throw new Error("--update needs --program PROGRAM or -- COMMAND");
  }
  // Only a check that reaches its end may exit 0.
  process.exitCode = 2;
  const target = await openTarget(options, USAGE);
  const results = await checkFiles(files, target, options).finally(() => target.close?.());

  const remarks = results.flatMap(({ file, status, message, warnings = [] }) =>
    status === "error" ? message : warnings.map((warning) => `${file}: ${warning}`),
  );
  // A command that cannot start is the same error for every file.
  for (const remark of new Set(remarks)) warn(remark);
  const statuses = new Set(results.map(({ status }) => status));
  process.exitCode = statuses.has("error") ? 2 : Number(statuses.has("failed"));
  const color = !!process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  process.stdout.write(text(results, { color }));
}

// Workflow commands of GitHub Actions, which mark the line in a pull request. No text of a user's
// stands outside a command, where the runner could take it for one.

import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { inert } from "../../core/text/controls.js";
import { describe, type Reporter, type Result, summaryOf } from "../../judge/result.js";

const COMMANDS: Partial<Record<Result["status"], string>> = {
  failed: "error",
  error: "error",
  skipped: "warning",
};

const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
const property = (text: string): string => data(inert(text)).replace(/[:,]/g, encodeURIComponent);

/** GitHub looks for a file from the repository's root, wherever the command ran. */
function fromRepository(file: string): string {
  let root = resolve(".");
  while (!existsSync(join(root, ".git")) && dirname(root) !== root) root = dirname(root);
  const top = existsSync(join(root, ".git")) ? root : process.env.GITHUB_WORKSPACE;
  return top && existsSync(file) ? relative(top, file).replaceAll(sep, "/") : file;
}

export const github: Reporter = (results) => {
  const commands = results.flatMap((result) => {
    const { file, name, line, status } = result;
    const place = `file=${property(fromRepository(file))}${line === null ? "" : `,line=${line}`},title=${property(name)}`;
    const command = COMMANDS[status] ?? (result.doubts && "warning");
    return command ? `::${command} ${place}::${data(describe(result).trimEnd())}\n` : [];
  });
  return `${commands.join("")}${summaryOf(results)}\n`;
};

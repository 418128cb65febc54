// The command lines that a page shows. None is ever executed.

import { argvOf } from "../../core/transcript/argv.js";
import { findCommand } from "../../node/commands.js";
import type { PageLine } from "../pages/blocks.js";

/** As `$`, `(venv) ada@lab:~$`, `ada@mac p2 %` or `PS C:\p2>`; a bare `>` only before a sure command. */
const PROMPT =
  /^(?:\(\S+\) )?(?:(?:\S+@\S+(?: \S+)? ?)?%|(?:\S+@\S+(?: \S+)? ?|[\w~/.-]*)\$|(?:PS )?[A-Z]:\\[^>]*>|>(?= (?:\.[\\/]|python|java |node )))/;
const COMMAND = /^\s*(?:[A-Za-z_.~/].*)?$/;
const COMMENT = /("[^"]*"|'[^']*')|\s#.*/g;
const REDIRECT = /(?:^|\s)(?:\d?[<>]|\||&&|;)/;
/** Commands that a page may show beside a program's, and that this machine may lack. */
const TOOLS =
  /^(?:cd|cat|cp|diff|dir|ls|make|mv|rm|type|g\+\+|gcc|clang(?:\+\+)?|javac|valgrind|git)$/;

/** If the line starts with a shell's prompt: that prompt's last sign, and what follows it. */
export function commandIn(
  line: PageLine | undefined,
): { sign: string; command: string } | undefined {
  const prompt = PROMPT.exec(line?.text ?? "")?.[0];
  const rest = line?.text.slice(prompt?.length) ?? "";
  return prompt && COMMAND.test(rest)
    ? { sign: prompt.slice(-1), command: rest.replace(COMMENT, "$1").trim() }
    : undefined;
}

/** Throws unless its arguments are safe to hand to the program: those of `cp` might name a file to lose. */
export function requireOwnCommand(command: string): void {
  if (REDIRECT.test(command.replace(/"[^"]*"|'[^']*'/g, "")))
    throw new Error("its command needs a shell");
  const [name = ""] = argvOf(command);
  const isBare = command.startsWith(name) && !/[\\/]/.test(name);
  if (isBare && (TOOLS.test(name) || findCommand([name])))
    throw new Error(`${name} is another program`);
}

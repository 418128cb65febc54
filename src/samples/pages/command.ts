// The command lines that a page shows. None is ever executed.

import { isInterpreter } from "../../core/transcript/argv.js";
import { findCommand } from "../../node/commands.js";

/** As `$`, `(venv) ada@lab:~$`, `ada@mac p2 %` or `PS C:\p2>`. */
const PROMPT =
  /^(?:\(\S+\) )?(?:(?:\S+@\S+(?: \S+)? ?)?%|(?:\S+@\S+(?: \S+)? ?|[\w~/.-]*)\$|(?:PS )?[A-Z]:\\[^>]*>)(?=\s*(?:[A-Za-z_.~/].*)?$)/;
/** Without a shell's prompt, only a path or an interpreter starts a command. A heading must not. */
const BARE = /^(?:> *)?(?=\.[\\/]\w|(?:python[\d.]*|py|java|node|ruby|perl)(?:-\w+)? +[\w./-])/;
const COMMENT = /("[^"]*"|'[^']*')|\s#.*/g;
const REDIRECT = /(?:^|\s)(?:\d?[<>]|\||&&|;)/;
/** Commands that a page may show beside a program's, and that this machine may lack. */
const TOOLS =
  /^(?:cd|cat|cp|diff|dir|ls|make|mv|rm|type|g\+\+|gcc|clang(?:\+\+)?|javac|valgrind|git|pip3?|np[mx])$/;

/** The command in a line that is one, which is empty after a shell's last prompt. */
export function commandIn(line = ""): { command: string; hasPrompt: boolean } | undefined {
  const prompt = (PROMPT.exec(line) ?? BARE.exec(line))?.[0];
  if (prompt === undefined) return undefined;
  const command = line.slice(prompt.length).replace(COMMENT, "$1").trim();
  return { command, hasPrompt: PROMPT.test(line) };
}

/** Whether it is for another program. Its arguments are not handed on: those of `cp` might name a file to lose. */
export function isForeign(command: string): boolean {
  const [word = "", script] = command.split(" ");
  const isOurs = /[\\/]/.test(word) || (script && isInterpreter(word));
  return TOOLS.test(word) || (!isOurs && !!findCommand([word]));
}

export function needsShell(command: string): boolean {
  return REDIRECT.test(command.replace(/"[^"]*"|'[^']*'/g, ""));
}

// The command lines that a page shows. None is ever executed.

import { argvOf, isInterpreter, isLaunched } from "../../core/transcript/argv.js";
import { findCommand } from "../../node/commands.js";

/** As `$`, `(venv) ada@lab:~$`, `ada@mac p2 %` or `PS C:\p2>`. */
const PROMPT =
  /^(?:\(\S+\) )?(?:(?:\S+@\S+(?: \S+)? ?)?%|(?:\S+@\S+(?: \S+)? ?|[\w~/.-]*)\$|(?:PS )?[A-Z]:\\[^>]*>)(?=\s*(?:[A-Za-z_.~/].*)?$)/;
/** Without a shell's prompt, only a path or an interpreter starts a command. A heading must not. */
const BARE =
  /^(?:> *)?(?=\.[\\/]\w|(?:python[\d.]*|py|java|node|ruby|perl)(?:-\w+)? +[\w./-]|(?:cargo|dotnet|go) run\b)/;
const COMMENT = /("[^"]*"|'[^']*')|\s#.*/g;
const REDIRECT = /(?:^|\s)(?:\d?[<>]|\||&&|;)/;
/** Commands that a page may show beside a program's, and that this machine may lack. */
const TOOLS =
  /^(?:cd|cat|cp|diff|dir|ls|make|mv|rm|type|g\+\+|gcc|clang(?:\+\+)?|javac|valgrind|git|pip3?|np[mx])$/;

const SHOWS_FILE = /^(?:cat|type) +(?:"([^"]+)"|'([^']+)'|([^\s"'<>|;&*?-][^\s"'<>|;&*?]*))$/;
const CODE = /^\.[\\/][\w-]+$|\.(?:c|cc|cpp|py|java|[cm]?js|ts|rb|rs|go|sh)$/;
/** What cargo says before it starts the program. */
const LAUNCH_NOTE = /^\s*(?:Compiling|Finished|Running|Updating|Locking|Download(?:ing|ed)) \S/;

/** The command in a line that is one, which is empty after a shell's last prompt. */
export function commandIn(line = ""): { command: string; hasPrompt: boolean } | undefined {
  const prompt = (PROMPT.exec(line) ?? BARE.exec(line))?.[0];
  if (prompt === undefined) return undefined;
  const command = line.slice(prompt.length).replace(COMMENT, "$1").trim();
  return { command, hasPrompt: PROMPT.test(line) };
}

/**
 * Whether it is for a program that has none of the `own` names. Its arguments are not handed on:
 * those of `cp` might name a file to lose.
 */
export function isForeign(command: string, own: readonly string[]): boolean {
  if (isLaunched(command)) return false;
  const [word = "", script] = command.split(" ");
  const isOurs = /[\\/]/.test(word) || own.includes(word) || (script && isInterpreter(word));
  return TOOLS.test(word) || (!isOurs && !!findCommand([word]));
}

/** The file that a line such as `$ cat report.txt` or `C:\>type report.txt` shows. */
export function fileShownBy(line = ""): string | undefined {
  const name = SHOWS_FILE.exec(commandIn(line)?.command ?? "")
    ?.slice(1)
    .join("");
  return name?.replaceAll("\\", "/").replace(/^\.\//, "");
}

/** How many of the lines below a command are its launcher's, and not the program's. */
export function launchNotesIn(command: string, below: readonly { text: string }[]): number {
  if (!command.startsWith("cargo ")) return 0;
  const other = below.findIndex(({ text }) => !LAUNCH_NOTE.test(text));
  const notes = below.slice(0, other < 0 ? undefined : other);
  return notes.findIndex(({ text }) => text.trimStart().startsWith("Running `")) + 1;
}

/** A program's name as commands and files share it: `km` for `./km`, `src/km.py` and `Km.exe`. */
export function programNameOf(path: string): string {
  return path.replace(/^.*[\\/]|\.\w+$/g, "").toLowerCase();
}

/** The name of the program that a command starts. Undefined if the command cannot be read. */
export function programIn(command: string): string | undefined {
  try {
    return programNameOf(argvOf(command)[0] ?? "");
  } catch {
    return undefined;
  }
}

/** `km.py 3` of `launch km.py 3`, where `km` is one of the course's `programs` and `launch` is not. */
export function withoutLauncher(command: string, programs: readonly string[]): string {
  const [first = "", ...rest] = command.split(" ");
  const isProgram = (word: string): boolean => programs.includes(programNameOf(word));
  const isKnown = TOOLS.test(first) || isInterpreter(first) || isLaunched(command);
  if (isKnown || /[\\/]/.test(first) || isProgram(first)) return command;
  // In `count words.txt` or `count words`, an argument only happens to have a program's name.
  const start = rest.findIndex(
    (word, index) => isProgram(word) && (CODE.test(word) || rest[index - 1] === "run"),
  );
  return start < 0 ? command : rest.slice(start).join(" ");
}

export function needsShell(command: string): boolean {
  return REDIRECT.test(command.replace(/"[^"]*"|'[^']*'/g, ""));
}

// What shells, IDEs and runtimes print around a program's own output.

export interface Surrounding {
  /** Without ^, it may follow output that has no last line break. A first group is an exit code. */
  readonly pattern: RegExp;
  /** A prompt starts a command's output; a banner is any other line of the terminal's own. */
  readonly role: "prompt" | "banner" | "crash" | "interrupt";
  /** Whether it prints a line break of its own first. */
  readonly breaks?: "always" | "maybe";
  /** A program could well print the like, so it does not count below a prompt that is not vague. */
  readonly isVague?: true;
  /** It stands above each run of the program, and above nothing else. */
  readonly startsRun?: true;
}

const USER = String.raw`(?:\([\w.-]{1,30}\) )?[\w.-]{1,32}@[\w.-]{1,64}`;
const FOLDER = String.raw`[A-Z]:\\[^<>|]{0,200}`;
const known = (
  role: Surrounding["role"],
  source: string | RegExp,
  breaks?: Surrounding["breaks"],
): Surrounding => ({ pattern: new RegExp(source), role, ...(breaks && { breaks }) });

export const SURROUNDINGS: readonly Surrounding[] = [
  // Git Bash, bash on Debian, Red Hat and macOS, zsh, PowerShell, cmd, and prompts with a theme
  known("banner", `${USER} (?:MINGW|MSYS|UCRT|CLANG)\\d* `, "always"),
  known("prompt", `${USER}: ?[~/].{0,200}[$#](?: |$)`),
  known("prompt", `\\[${USER} .{1,200}\\][$#](?: |$)`),
  known("prompt", /^(?:\(\w+\) )?(?:[\w.-]+:[^:]{1,80} [\w.-]+|(?:ba)?sh-[\d.]+)\$(?: |$)/),
  known("prompt", `${USER} .{1,200} [%$](?: |$)`),
  known("prompt", `(?:\\(\\S{1,30}\\) )?PS (?:${FOLDER}|/[^>]{0,200})>`, "maybe"),
  known("prompt", `^${FOLDER}>`, "always"),
  {
    ...known("prompt", /^(?:~\S* ?)?[$%](?: *$| (?:[.~]*\/|[a-z][\w+.-]*(?: |$)))/),
    isVague: true,
  },
  known("prompt", /^(?:@\S+ )?[❯➜](?: |$)/, "maybe"),
  // Kali's prompt has two lines.
  known("banner", /┌──.*\(\S+㉿\S+\)-\[/, "maybe"),
  known("prompt", /^└─[$#](?: |$)/),
  // IDLE and Thonny keep all earlier runs above the last.
  {
    ...known("prompt", /^=+ RESTART: (?!Shell =)|^>>> %(?:Run|\w*Debug) /, "maybe"),
    startsRun: true,
  },
  known("prompt", /^=+ RESTART: Shell =|^>>> *$/, "maybe"),
  // VS Code ends a run under its debugger, or a task, with one of these.
  known("banner", /\[\d+\] \+ Done +"\S+" --interpreter=mi /),
  known("banner", /^[ *]*Terminal will be reused by tasks, /, "maybe"),
  // CLion and PyCharm start with the command. They, Xcode and Visual Studio end with the exit code.
  {
    ...known(
      "prompt",
      /^(?!.* exited with code )"?(?:\/|[A-Z]:\\).*(?:cmake-build-|[\\/]python[\d.]* |\.exe\b)/,
    ),
    isVague: true,
  },
  known("banner", /^Process finished with exit code (-?\d+)/, "always"),
  known("banner", /Program ended with exit code: (-?\d+)/),
  known("banner", /^.+(?:\.exe|\(process \d+\)) exited with code (-?\d+)/, "always"),
  known("banner", /^To automatically close the console when debugging stops/),
  known("banner", /Press any key to (?:close this window|continue) ?\. ?\. ?\./),
  known("banner", /^(?:Last login: |Windows PowerShell$|PowerShell \d|Microsoft Windows \[)/),
  known("banner", /^(?:Copyright \(C\)|\(c\)) Microsoft Corp|^Install the latest PowerShell/),
  known("crash", /Segmentation fault|Bus error|Floating point exception|Illegal instruction/),
  known(
    "crash",
    /Abort trap|(?:Aborted|Trace\/breakpoint trap) +\(core dumped\)|^(?:Aborted|Killed)(?:: 9)?$/,
  ),
  known(
    "crash",
    /(?:zsh:|\[\d+\] +\d+) (?:segmentation|abort|bus|floating|illegal|killed|trace|IOT)/,
  ),
  known("crash", /terminate called |libc\+\+abi|\*\*\* stack smashing|^\(lldb\)|Assertion failed/),
  known("crash", /^\S+: .*Assertion .* failed|^Unhandled exception|^Message from debugger: /),
  known("crash", /Traceback \(most recent call last\)|Exception in thread "/),
  known("interrupt", /\^C/),
];

import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { decodeOutput } from "../../core/text/output.js";
import { parseTranscript } from "../../core/transcript/recording.js";
import { withStartMenu } from "../../game/assignment.js";
import { LAUNCHER_MENU } from "../../game/launcher-menu.js";
import { RUNS, sampleScreen, sampleStdout, sampleText } from "../../samples.fixture.js";
import { headlineOf, sentenceOf } from "../explain/report.js";
import { compare } from "../explain/verdict.js";
import { readPaste } from "./pasted.js";

function judge(sample, paste, flags = {}, options = {}) {
  const transcript = parseTranscript(sample);
  return compare(
    transcript,
    readPaste(withStartMenu({ transcript }), { ...options, text: paste }, flags),
    flags,
  );
}

const OVEN = "Oven: [[180]]\n180 set\n";
const [RUN, SCREEN, STDOUT] = [sampleText, sampleScreen, sampleStdout].map((of) => of(RUNS[0]));
const unbroken = (text) => text !== "" && !text.endsWith("\n");
const GIT_BASH = "ada@LAPTOP-7 MINGW64 ~/p2 (main)\n$ ";

/** What each shows for a program's output. `from` is a redirection of its input, or nothing. */
const SHELLS = {
  nothing: (text) => text,
  bash: (text, from) => `ada@lab:~/p2$ ./rps${from}\n${text}ada@lab:~/p2$ `,
  "bash on Red Hat": (text, from) => `[ada@lab p2]$ ./rps${from}\n${text}[ada@lab p2]$ `,
  zsh: (text, from) =>
    `Last login: Mon Feb  2 on ttys000\n(base) ada@Mac p2 % ./rps${from}\n${text}${unbroken(text) ? "%   \n" : ""}(base) ada@Mac p2 % `,
  PowerShell: (text, from) =>
    `PS C:\\p 2> ${from && "cat in.txt | "}.\\rps.exe\n${text}${unbroken(text) ? "\n" : ""}PS C:\\p 2> `,
  cmd: (text, from) => `C:\\p2>rps.exe${from}\n${text}\nC:\\p2>`,
  "Git Bash": (text, from) => `${GIT_BASH}./rps.exe${from}\n${text}\n${GIT_BASH}`,
  Xcode: (text) => `${text}Program ended with exit code: 0`,
  "Visual Studio": (text) =>
    `${text}\nC:\\p2\\x64\\Debug\\rps.exe (process 812) exited with code 0 (0x0).\nPress any key to close this window . . .\n`,
  CLion: (text) =>
    `/Users/ada/p2/cmake-build-debug/rps\n${text}\nProcess finished with exit code 0\n`,
};

test.each(Object.keys(SHELLS))("right output in %s is a clean match", (name) => {
  const shown = (text, from = "") => SHELLS[name](text, from);
  const verdicts = [
    judge(RUN, shown(SCREEN)),
    judge(RUN, shown(STDOUT, " < in.txt")),
    judge(OVEN, shown("Oven: 180\n180 set\n")),
    judge("Oven: [[180]]\n180 set[[:exit 0]]\n", shown("Oven: 180\n180 set")),
    judge("Done\n", shown("Done\n")),
  ];
  expect(verdicts.map(({ kind }) => kind)).toEqual(Array(5).fill("match"));
  // A line beside a whole run may be a compiler's or a prompt's, and is quoted.
  for (const text of [`${SCREEN}debug\n`, `debug\n${SCREEN}`])
    expect(judge(RUN, shown(text))).toMatchObject({
      kind: "unsure",
      doubts: [expect.stringContaining('"debug"')],
    });
  // PowerShell starts a new line by itself, so there the run's end cannot be seen.
  if (name === "nothing" || name === "PowerShell") return;
  expect(headlineOf(judge(RUN, shown(`${SCREEN}\n`)))).toContain(
    "an extra blank line at the very end",
  );
  expect(headlineOf(judge(OVEN, shown("Oven: 180\n180 set")))).toContain("a line break is missing");
});

test.each([
  ["Segmentation fault (core dumped)\n$ ", "crashed"],
  ["zsh: segmentation fault  ./a.out\nada@Mac p2 % ", "crashed"],
  ["terminate called after throwing an instance of 'int'\nAborted\n", "crashed"],
  [
    'Traceback (most recent call last):\n  File "a.py", line 3\nNameError: x\n',
    'crashed: "NameError: x"',
  ],
  ['Exception in thread "main" java.lang.Error\n\tat Oven.main(Oven.java:9)\n$ ', "crashed"],
  ["\nProcess finished with exit code 139 (interrupted by signal 11: SIGSEGV)\n", "crashed"],
  ["\nC:\\a.exe (process 8) exited with code -1073741819.\n", "crashed"],
  ["Program ended with exit code: 1", "exit code 1, where the transcript has 0"],
  ["^C\n$ ", "stopped with Ctrl+C"],
])("right output and then %j fails", (end, words) => {
  const verdict = judge(OVEN, `Oven: 180\n180 set\n${end}`);
  expect([verdict.problem, verdict.mistakes]).toEqual([expect.stringContaining(words), []]);
});

test("a line of the sample's own is never taken for a shell's", () => {
  expect(judge("$ [[ls]]\nAborted\n", "$ ls\nAborted\n").kind).toBe("match");
  expect(judge(OVEN, "Oven: 180\n180 set\n$ 5.00\n").kind).toBe("unsure");
});

const LOOP = "No such choice\n\n\nMenu Options\n------------\n3) Quit\n\nChoice --> \n".repeat(200);
const FAULTS = {
  changed: (lines, at) => lines.with(at, lines[at].replace(/\S/, "Oops")),
  dropped: (lines, at) => lines.toSpliced(at, 1),
  added: (lines, at) => lines.toSpliced(at, 0, "DEBUG: x = 1\n"),
  stop: (lines, at) => lines.slice(0, at),
  loop: (lines, at) => [...lines.slice(0, at), LOOP],
  counting: (lines, at) => [
    ...lines.slice(0, at),
    ...Array.from({ length: 300 }, (_, n) => `Round ${n}\n`),
  ],
};

test("the first finding is at the fault, and little follows it", () => {
  const choices = [RUNS, Object.keys(FAULTS), Object.keys(SHELLS)].map((all) =>
    fc.constantFrom(...all),
  );
  const property = fc.property(
    ...choices,
    fc.boolean(),
    fc.nat(),
    (run, fault, shell, isScreen, n) => {
      const lines = sampleText(run).split(/(?<=\n)/);
      // Text before a screen's first line is unsure, and blank lines cannot be told from each other.
      const filled = [...lines.keys()].filter((at) => at > 0 && lines[at].trim());
      const at = filled[n % filled.length];
      const faulty = FAULTS[fault](lines, at).join("");
      const text = isScreen
        ? faulty.replace(/\[\[(.*)\]\]/g, "$1")
        : faulty.replace(/\[\[.*\]\]\n/g, "");
      const { mistakes } = judge(sampleText(run), SHELLS[shell](text, isScreen ? "" : " < in.txt"));
      const sentences = mistakes.map(sentenceOf);
      expect(mistakes[0]?.places[0].line, sentences.join("\n")).toBe(at + 1);
      expect(sentences.length, sentences.join("\n")).toBeLessThanOrEqual(2);
      expect(sentences.filter((words) => words.includes("a loop"))).toHaveLength(
        +(fault === "loop"),
      );
    },
  );
  fc.assert(property, { numRuns: 400, endOnFailure: true });
});

test("a prompt that did not wait is the mistake, not the line typed before it", () => {
  const paste = `${SCREEN.slice(0, SCREEN.indexOf("David Cao"))}\n\n${LOOP}`;
  expect(judge(RUN, paste).mistakes.map(sentenceOf)).toEqual([
    'line 8: "David Cao" is not typed here; did the program wait for it?',
    expect.stringContaining('a loop follows, which prints "No such choice"'),
  ]);
});

test("a coloured line in stdout is the one mistake", () => {
  const { mistakes } = judge(RUN, STDOUT.replace("3) Quit", "\x1b[33m3) Quit\x1b[0m"));
  expect(mistakes.map(sentenceOf)).toEqual([expect.stringMatching(/^line 16: colour codes/)]);
});

const WB = { ignoreAllSpace: true, ignoreBlankLines: true };

test("a screen that passes -wB says where its stdout would not", () => {
  const { kind, doubts } = judge(RUN, SCREEN.replace("move: p\n\n", "move: p\n"), WB);
  expect([kind, doubts[0]]).toEqual(["unsure", expect.stringMatching(/line 23.*autograder/)]);
  expect(judge(RUN, SCREEN.replace("Quit\n\n", "Quit\n"), WB).kind).toBe("match");
});

test("a screen that differs only in where the input is typed says that stdout may pass", () => {
  const { kind, advice } = judge(
    RUN,
    SCREEN.replace("name: Rana Makki\n\n", "name: \nRana Makki\n"),
  );
  expect([kind, advice[0]]).toEqual(["differs", expect.stringContaining("may accept")]);
  expect(judge(RUN, SCREEN.replace("--> 1", "-->1")).advice.join()).not.toContain("may accept");
});

test.runIf(tool("diff"))("with -B, what GNU diff rejects is never a match", () => {
  const folder = mkdtempSync(`${tmpdir()}/blank-`);
  writeFileSync(`${folder}/expected`, STDOUT);
  const seen = new Set();
  const changes = fc.array(fc.tuple(fc.nat(44), fc.boolean()), { minLength: 2, maxLength: 12 });
  const property = fc.property(changes, (changes) => {
    const lines = STDOUT.split(/(?<=\n)/);
    for (const [at, adds] of changes)
      lines[at] = adds ? `\n${lines[at]}` : lines[at].replace(/^\n/, "");
    const input = lines.join("");
    const { status } = spawnSync("diff", ["-B", "expected", "-"], { cwd: folder, input });
    seen.add(`${status} ${judge(RUN, input, { ignoreBlankLines: true }).kind}`);
  });
  fc.assert(property, { numRuns: 150 });
  expect([...seen].filter((pair) => pair !== "0 unsure").sort()).toEqual(["0 match", "1 unsure"]);
  const moved = STDOUT.replace("Scissors!\n\n", "Scissors!\n").replace("You won", "\nYou won");
  expect(judge(RUN, moved, { ignoreBlankLines: true }).doubts[0]).toMatch(/line 39\. GNU diff -B/);
});

test("saved output past 16 MB is too much, even with -B", () => {
  const verdict = judge(RUN, STDOUT + "\n".repeat(2 ** 24), { ignoreBlankLines: true });
  expect(verdict.problem).toContain("too much output");
});

test("a stray byte is a mistake with a place", () => {
  const bytes = Buffer.concat([Buffer.from("é😀\ufffd\ncaf"), Buffer.from([0xe9, 10])]);
  const { mistakes, advice } = judge("é😀\ufffd\ncafé\n", decodeOutput(bytes));
  expect(mistakes.map(({ places }) => places[0].line)).toEqual([2]);
  expect(advice[0]).toMatch(/line 2 .* byte <0xE9>, so it is not UTF-8 .*Latin-1/);
  expect(() => decodeOutput(Buffer.from("\x7fELF\0\0"))).toThrow("not UTF-8");
});

test("a crash before any output, another input and a line like a prompt are told as such", () => {
  expect(judge(OVEN, "$ ./a.out\nSegmentation fault\n$ ").problem).toContain("crashed");
  expect(headlineOf(judge(OVEN, "$ ./a.out\nOven: 200\n200 set\n$ "))).toContain('you typed "200"');
  expect(judge(OVEN, "Oven: 180\n180 set\n$ total\n").kind).toBe("unsure");
  expect(judge(OVEN, "$ ./a.out\nOven: 180\n180 set\n$ exit\n").kind).toBe("match");
});

const HELLO = "Name: [[Ada]]\nHello, Ada!\nBye\n";

test.each([
  "Segmentation fault (core dumped)\n",
  'Traceback (most recent call last):\n  File "a.py", line 3\nNameError: x\n',
  "Oops\n",
  "",
])("a right run does not hide a later one that gives %j", (later) => {
  const first = "ada@lab:~$ ./a.out\nName: Ada\nHello, Ada!\nBye\nada@lab:~$ g++ a.cpp\n";
  const { problem } = judge(HELLO, `${first}ada@lab:~$ ./a.out\n${later}ada@lab:~$ `);
  expect(problem).toContain("more than one run");
});

test.each([
  ["", "Press any key to continue..."],
  ["", "$"],
  ["", "ada@umich.edu scored 95 %"],
  ["Last login: never\n", ""],
  ["$ amount 5\n", ""],
])("stdout between %j and %j is no match", (before, after) => {
  const { kind, doubts } = judge(HELLO, `${before}Name: Hello, Ada!\nBye\n${after}`);
  expect([kind, doubts[0]]).toEqual(["unsure", expect.stringContaining((before + after).trim())]);
});

test("a line like a prompt does not cut a run in two", () => {
  const sample =
    "Email: [[a@b.edu]]\nScore [[:any 90]] % for a@b.edu\nUser a@b.edu has [[:any 5]] $\n";
  const copy = "Email: a@b.edu\nScore 91 % for a@b.edu\nUser a@b.edu has 6 $\n";
  expect(judge(`${sample}End\n`, `${copy}End\n`).kind).toBe("match");
  expect(judge(sample, SHELLS.bash(copy, "")).kind).toBe("match");
  const { mistakes } = judge("Price: [[5]]\n$ 5.00\nThanks\n", "Price: 5\n$ five\nThanks\n");
  expect(mistakes.map(({ places }) => places[0].line)).toEqual([2]);
});

test("escapes in a prompt are quoted as they were printed", () => {
  expect(headlineOf(judge(HELLO, "\x1b[2JName: Hello, Ada!\nBye\n"))).toMatch(/2JName: "$/);
});

test("where the sample waits, the program may go on or be stopped, but not crash", () => {
  const waits = "A: [[1]]\nB: [[:wait]]\n";
  expect(judge(waits, "A: B: no input\n").kind).toBe("match");
  expect(judge(waits, "A: B:no input\n").kind).toBe("differs");
  expect(judge(waits, "$ ./a.out\nA: 1\nB: ^C\n$ ").kind).toBe("match");
  expect(judge(waits, "$ ./a.out\nA: 1\nB: Segmentation fault\n$ ").problem).toContain("crashed");
});

test("zsh's sign for a missing line break is not the program's, unless the sample has it", () => {
  const zsh = (text) => `ada@Mac p2 % ./a.out\nN: 5\n${text}\nada@Mac p2 % `;
  expect(judge("N: [[5]]\nTotal 5[[:exit 0]]\n", zsh("Total 5%   ")).kind).toBe("match");
  expect(judge("N: [[5]]\nTotal 5%\n", zsh("Total 5%")).kind).toBe("match");
  expect(judge("N: [[5]]\nTotal 5\n", zsh("Total 5%")).kind).toBe("differs");
});

test("text that is stuck to the last prompt is told from it by the first", () => {
  expect(judge(OVEN, SHELLS.bash("Oven: 180\n180 set\ndebug", "")).kind).not.toBe("match");
});

test("what other commands print, before the run or after it, is not the program's", () => {
  const run = SHELLS.bash("Oven: 180\n180 set\n", "");
  expect(judge(OVEN, `${run}ls\na.out\nada@lab:~/p2$ `).kind).toBe("match");
  expect(judge(OVEN, `a.cpp:3: warning: unused\nada@lab:~/p2$ ls\na.out\n${run}`).kind).toBe(
    "match",
  );
  expect(judge(OVEN, `ada@lab:~/p2$ ./rps\nOven: 180\n18 set\n${run}`).kind).toBe("match");
  expect(judge(OVEN, SHELLS.bash("Oven: 180\n180 set\n$ total\n", "")).kind).toBe("unsure");
});

const FILE = { isFile: true };

test("a file is stdout, and unsure if it could match only as a screen", () => {
  const echoed = "Oven: 180\n180 set\n";
  expect(judge(OVEN, echoed, {}, FILE)).toMatchObject({
    kind: "unsure",
    doubts: [expect.stringContaining("only if it is a copy of your screen")],
  });
  expect(judge(OVEN, echoed, {}, { ...FILE, medium: "stdout" }).kind).toBe("differs");
  expect(judge(OVEN, echoed, {}, { ...FILE, medium: "copy" }).kind).toBe("match");
  expect(judge(OVEN, "Oven: 180 set\n", {}, FILE).kind).toBe("match");
  expect(judge(OVEN, "180 set\n", {}, FILE).kind).toBe("differs");
  expect(judge("Total: 3\n", "Total: 3 \n", {}, FILE).kind).toBe("differs");
});

test("output that reads like a crash is no crash", () => {
  const text = "Illegal instruction: bar\n";
  for (const options of [FILE, {}])
    expect(judge("Illegal instruction: [[:any foo]]\n", text, {}, options).kind).toBe("match");
  expect(judge("[[:skip]]\n", text, {}, FILE).kind).toBe("match");
  expect(judge("[[:skip]]\n", text).kind).toBe("unsure");
});

test("holes fit before a wait", () => {
  const waits = "You rolled [[:any 4]]\nAgain? [[:wait]]";
  expect(judge(waits, "You rolled 12\nAgain? ", {}, FILE).kind).toBe("match");
  expect(judge(waits, "You rolled 12\nAgain? \nNo input\n", {}, FILE).kind).toBe("match");
  expect(judge(waits, "You rolled 12\nMore? ", {}, FILE).kind).toBe("differs");
});

test("the start of a file that is too large shows the first mistake and the loop", () => {
  const text = STDOUT.slice(0, STDOUT.indexOf("Congrat")) + LOOP;
  const { problem, mistakes } = judge(RUN, text, {}, { ...FILE, isCut: true });
  expect(problem).toContain("endless loop");
  expect(mistakes[0].places[0].line).toBe(38);
  expect(mistakes.at(-1).words).toContain('prints "No such choice" again');
});

test("a copy whose start has scrolled away is not blamed on line 1", () => {
  const end = SCREEN.slice(SCREEN.lastIndexOf("Menu Options"));
  expect(judge(RUN, SHELLS.Xcode(end))).toMatchObject({
    kind: "unsure",
    doubts: [expect.stringMatching(/starts at line 42 .* scrolled away/)],
  });
  expect(judge(RUN, SHELLS.bash(end, "")).kind).toBe("differs");
  expect(judge(RUN, end.replace("Thanks", "Thx")).advice.join()).toContain("scrolled away");
  expect(judge(RUN, `${LOOP.slice(3)}^C\n$ `)).toMatchObject({
    problem: expect.stringMatching(/endless loop, whose start has scrolled away/),
    mistakes: [],
  });
});

test("the menu of start.cpp is left out of a paste and a file", () => {
  expect(judge(RUN, SHELLS.bash(`${LAUNCHER_MENU}2\n${SCREEN}`, "")).kind).toBe("match");
  expect(judge(RUN, SHELLS.bash(LAUNCHER_MENU + STDOUT, " < in")).kind).toBe("match");
  expect(judge(RUN, LAUNCHER_MENU + STDOUT, {}, FILE).kind).toBe("match");
  const wrong = LAUNCHER_MENU + STDOUT.replace("Quit", "Exit");
  expect(headlineOf(judge(RUN, wrong, {}, FILE))).toBe('line 16: "Exit" in place of "Quit"');
  expect(judge(`${LAUNCHER_MENU}[[2]]\nHi\n`, `${LAUNCHER_MENU}Hi\n`, {}, FILE).kind).toBe("match");
});

test("a copy says which lines end in a space that it cannot show", () => {
  const sample = "One \nTwo\nN: [[5]]\n Four \n";
  expect(judge(sample, "One\nTwo\nN: 5\n Four\n").advice).toEqual([
    expect.stringMatching(/^Read as a copy .* at line 1, 4\.$/),
  ]);
  expect(judge(sample, "One \nTwo\nN:  Four \n").advice).toEqual([]);
});

test("typed lines tell a screen from a file, even under other prompts", () => {
  const sample = parseTranscript("A: [[north]]\nB: [[south]]\nEnd\n");
  const seen = (paste) => readPaste({ transcript: sample }, { text: paste }, {}).seen;
  expect(seen("A: north\n")).toBe("copy");
  expect(seen("A:\nnorth\n")).toBe("copy");
  expect(seen("First? north\nSecond? south\nStop\n")).toBe("copy");
  expect(seen("A: B: End north\n")).toBe("stdout");
});

test("a blank line before the run counts where a prompt shows its start", () => {
  expect(judge(OVEN, SHELLS.bash("\nOven: 180\n180 set\n", "")).kind).toBe("differs");
  expect(judge(OVEN, "\nOven: 180\n180 set\n").kind).toBe("match");
});

test("with -B, a moved blank line is doubted only where diff may pair it", () => {
  const kindOf = (stdout) => judge("a\n\nb\nc\nd\n", stdout, { ignoreBlankLines: true }).kind;
  const texts = ["a\nb\n\nc\nd\n", "a\nb\nc\n\nd\n", "a\nb\nc\nd\n"];
  expect(texts.map(kindOf)).toEqual(["unsure", "match", "match"]);
});

test("an extra line break after an empty input does not make stdout a screen", () => {
  const stdout = sampleStdout(RUNS[2]).replaceAll("name: ", "name: \n");
  const { mistakes } = judge(sampleText(RUNS[2]), stdout);
  expect(mistakes.map(({ words }) => words)).toEqual([expect.stringContaining("extra blank line")]);
});

test("text between a pause and the next prompt is not overlooked", () => {
  const paused = "Oven: 180\n180 set\nPress any key to continue . . .\n";
  expect(judge(OVEN, SHELLS.cmd(`${paused}debug\n`, "")).doubts.join()).toContain('"debug"');
  expect(judge(OVEN, SHELLS.cmd(paused, "")).kind).toBe("match");
});

const [RIGHT, WRONG] = ["Oven: 180\n180 set\n", "Oven: 180\n18 set\n"];

test.each([
  // From restart_line in IDLE's pyshell.py, for a wide window and a narrow one.
  ["IDLE", "\n========== RESTART: C:\\p2\\oven.py =========\n", ""],
  ["IDLE with prompts", "\n= RESTART: /home/ada/p2/oven.py\n", ">>> "],
  // As Thonny's shell is quoted in tutorials.
  ["Thonny", "%Run -c $EDITOR_CONTENT\n", ">>> "],
])("in %s, the last run counts", (_, start, prompt) => {
  const kindOf = (...runs) =>
    judge(OVEN, prompt + runs.map((run) => start + run + prompt).join("")).kind;
  expect([kindOf(RIGHT), kindOf(WRONG, RIGHT)]).toEqual(["match", "match"]);
  expect([kindOf(RIGHT, WRONG), kindOf(RIGHT, "")]).toEqual(["differs", "differs"]);
});

// The command, gcc 12's warning and the prompts were captured from bash on a pty.
const WARNED = `gcc -Wall oven.c && ./a.out
oven.c: In function ‘main’:
oven.c:2:18: warning: unused variable ‘unused’ [-Wunused-variable]
    2 | int main() { int unused, n; printf("Oven: "); scanf("%d", &n); printf("%d set\\n", n); }
      |                  ^~~~~~
`;

test.each([
  ["ada@lab:~/p2$ ", "match"],
  ["┌──(ada㉿kali)-[~/p2]\n└─$ ", "match"],
  ["\n~/p2 on main\n❯ ", "unsure"],
  ["ada@lab ~/p2\n$ ", "unsure"],
])("the prompt %j and a warning are not blamed on the program", (prompt, plain) => {
  const kindOf = (text) => judge(OVEN, prompt + text + prompt).kind;
  expect(kindOf(`./a.out\n${RIGHT}`)).toBe(plain);
  expect(kindOf(WARNED + RIGHT)).toBe("unsure");
  expect(kindOf(`${WARNED.replace("a.out", "a.out < in")}Oven: 180 set\n`)).toBe("unsure");
  expect(kindOf(WARNED + WRONG)).toBe("differs");
});

test.each([
  // As users of VS Code's C++ debugger quote it.
  '[1] + Done                       "/usr/bin/gdb" --interpreter=mi --tty=$' +
    '{DbgTerm} 0<"/tmp/Microsoft-MIEngine-In-h2pheyqt.dbh" 1>"/tmp/Microsoft-MIEngine-Out-ysrbtmt2.05t"\nada@lab:~/p2$ ',
  // The message "reuseTerminal" in VS Code's source.
  " *  Terminal will be reused by tasks, press any key to close it. \n",
])("VS Code's last line is not the program's", (last) => {
  expect([RIGHT, WRONG].map((run) => judge(OVEN, run + last).kind)).toEqual(["match", "differs"]);
});

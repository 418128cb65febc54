#!/usr/bin/env node
// The command line. Each command's code is loaded only when it runs.

import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { warn } from "./cli/warn.js";
import { messageOf } from "./core/text/errors.js";
import { findCourse, NoCourse } from "./course/find.js";
import { FLAGS } from "./judge/text/flags.js";
import { LANGUAGES } from "./languages/table.js";

declare const VERSION: string;

const TROUBLE = 2;
const PROGRAM = "a .c, .cpp, .py, .js, .wasm or .pyz file, or rps, rps-smore or launcher";

// What follows -- is the command under test, whatever it looks like.
const split = process.argv.indexOf("--", 2);
const own = split < 0 ? process.argv : process.argv.slice(0, split);
const command = split < 0 ? undefined : process.argv.slice(split + 1);

function numberIn(min: number, max: number, step = 1): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= min && value <= max && (step < 1 || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

/** For an option that would silently lose its first value to a second. */
function once(value: string, previous: string | undefined): string {
  if (previous === undefined) return value;
  throw new InvalidArgumentError("This option can be given only once.");
}

const timeout = new Option(
  "--timeout <seconds>",
  "how long a program may take without reading or ending (default: 10)",
).argParser(numberIn(0.001, 86_400, 0.001));

const cli = new Command("sample-run")
  .description("Run a console program in a terminal, a web page and a transcript test.")
  .version(VERSION)
  .showSuggestionAfterError(false)
  .exitOverride()
  .addHelpText("after", "\nExample:\n  sample-run check run-1.txt -- ./a.out");

function define(usage: string, description: string, ...examples: string[]): Command {
  const [name = "", ...rest] = usage.split(" ");
  const lines = examples.map((example) => `  sample-run ${name} ${example}`).join("\n");
  return cli
    .command(name)
    .usage(rest.join(" "))
    .description(description)
    .addHelpText("after", `\nExample:\n${lines}`);
}

const argv = new Option("--argv <line>", 'the command line, as in "./caesar 13"').argParser(once);
const seed = new Option(
  "--seed <n>",
  "the seed of the program's random numbers and clock",
).argParser(numberIn(0, 2 ** 31 - 1));
const files = new Option(
  "--files <dir>",
  "the folder that each run gets a fresh copy of",
).argParser((folder, previous: string | undefined) => {
  if (folder === "") throw new InvalidArgumentError("Name a folder.");
  return once(folder, previous);
});

const only = new Option(
  "--only <name>",
  "work on this assignment of the course; it can be repeated",
).argParser((name, previous: string[] | undefined) => [...(previous ?? []), name]);

/**
 * Whether a command is to work on the course, as it does where it has no `subject` of its own.
 * `needed` says what that would be. The options named in `withSubject` make no sense without one.
 */
function isForCourse(
  subject: unknown,
  options: Record<string, unknown>,
  needed: string,
  withSubject: readonly string[],
): boolean {
  const isGiven = (name: string): boolean => options[name] !== undefined;
  const forCourse = ["only", "submission"].find(isGiven);
  const other = withSubject.find(isGiven);
  if (forCourse && (subject || other))
    throw new Error(`--${forCourse} is for a course, whose file names the samples and programs`);
  if (subject) return false;
  if (other || command) throw new Error(needed);
  if (!findCourse()) throw new NoCourse(forCourse ? undefined : needed);
  return true;
}

define(
  "play [PROGRAM] [options]",
  "run a program on this terminal or on pipes",
  "rps-smore",
  'caesar.c --argv "./caesar 13"',
)
  .argument("[program]", PROGRAM, "rps")
  .addOption(argv)
  .addOption(seed)
  .addOption(files)
  .action(async (name, options) => (await import("./cli/play.js")).play(name, options));

define(
  "build [--only NAME | SOURCE... -o OUT [--files DIR] [-- COMPILER_FLAG...]]",
  "build the course, or make C or C++ into a .wasm, or Python into a .pyz",
  "--only grades",
  "main.cpp bank.cpp --files data -o bank.wasm",
)
  .argument("[source...]", "the source files; their headers are found beside them")
  .option("-o, --output <out>", "the file to write", once)
  .addOption(files)
  .addOption(only)
  .action(async (sources, options) => {
    if (isForCourse(sources[0], options, "name the sources to build", ["output", "files"]))
      return (await import("./cli/course.js")).buildCourse(options);
    if (options.output === undefined) throw new Error("name the file to write, with -o, --output");
    return (await import("./cli/build.js")).build(sources, { ...options, flags: command });
  });

define(
  "serve [DIR] [options]",
  "preview the course, or serve the pages and DIR's files beside them",
  "--only grades",
  "my-samples",
  "--program main.cpp",
)
  .argument("[dir]", "a folder of transcripts, programs and pages")
  .option("--program <program>", `open a terminal on ${PROGRAM}`, once)
  .addOption(files)
  .addOption(only)
  .addOption(
    new Option("--port <n>", "0 takes any free port")
      .env("PORT")
      .argParser(numberIn(0, 65_535))
      .default(8183),
  )
  .action(async (dir, options) => {
    const subject = dir ?? options.program ?? options.files ?? !(options.only || findCourse());
    const forCourse = isForCourse(subject, options, "", []);
    await (await import("./cli/serve.js")).serve(dir, { ...options, isForCourse: forCourse });
  });

const site = define(
  "site DIR [options]",
  "write the pages and scripts for any static host",
  "public/sample-run",
)
  .argument("<dir>", "where to write them; its other files are left alone")
  .option("--no-game", "leave out the game and its samples, which solve the assignment")
  .action(async (dir, options) => (await import("./cli/site.js")).site(dir, options));
for (const { download } of LANGUAGES) {
  if (download) site.option(`--${download.option}`, download.help);
}

const program = new Option("--program <program>", PROGRAM).argParser(once);
const trust = new Option("--trust", "run a submission with the real tools where there is no box");
const tty = new Option("--tty", "run the command on a terminal, in place of pipes");

define(
  "record FILE [options] (--program PROGRAM | -- COMMAND [ARG...])",
  "write a transcript of a run",
  "run-1.txt -- ./a.out",
  "run-1.txt --input lines.txt --program game.wasm",
)
  .argument("<file>", "the transcript to write; a name ending in .cast gets an asciicast")
  .option("--input <lines>", "a file of input lines, in place of typing", once)
  .addOption(program)
  .addOption(argv)
  .addOption(seed)
  .addOption(files)
  .addOption(tty)
  .addOption(timeout)
  .action(async (file, options) =>
    (await import("./cli/record.js")).record(file, { ...options, command }),
  );

define(
  "import PAGE... [options] (--program PROGRAM | -- COMMAND [ARG...])",
  "turn the sample runs in Markdown and HTML pages into <sample-run> elements",
  "p2.md --write --program assets/p2.wasm",
)
  .argument("<page...>", "Markdown or HTML pages")
  .option("--write", "change the pages; without it, only say what would change")
  .addOption(program)
  .addOption(seed)
  .addOption(files)
  .addOption(tty)
  .addOption(timeout)
  .action(async (pages, options) =>
    (await import("./cli/import.js")).importPages(pages, { ...options, command }),
  );

const check = define(
  "check [FILE...] [options] [--program PROGRAM | --url PAGE | --output FILE | -- COMMAND [ARG...]]",
  "compare samples with a program; exit 0 if all match, 1 if not, 2 on trouble",
  "run-1.txt run-2.txt -- ./a.out",
  "run-1.txt -w --output my-output.txt",
  "p2.md",
  "--update",
  "--only grades --submission ada",
)
  .argument(
    "[file...]",
    "transcripts, asciicasts, or pages with <sample-run> elements; with none, the course",
  )
  .addOption(program)
  .option("--url <page>", "a page to open in a browser; its own samples are checked too", once)
  .option("--output <file>", "saved output, redirected or copied from a screen; - is stdin", once)
  .option("--update", "rewrite the samples that differ, keeping their inputs")
  .addOption(files)
  .addOption(tty)
  .addOption(timeout)
  .option("--jobs <n>", "how many samples run at once", numberIn(1, 256))
  .option("--reporter <name>", "text, json, junit, github or gradescope", "text")
  .option("--root <dir>", "where a page's URLs that start with / are looked for", once)
  .addOption(only)
  .option("--submission <dir>", "mark a student's folder or zip, as the autograder does", once)
  .option("--user <name>", "with --submission, run it as this user; that takes root", once)
  .addOption(trust)
  .action(async (files, options) => {
    const stray = ["user", "trust"].find((name) => options[name] && !options.submission);
    if (stray) throw new Error(`--${stray} is only for --submission`);
    if (options.update && options.submission) throw new Error("--submission updates nothing");
    const { check, report } = await import("./cli/check.js");
    const targets = ["program", "output", "files", "tty", "root"];
    if (!isForCourse(files[0] ?? options.url, options, "name a file to check", targets))
      return check(files, { ...options, command });
    await report(options.reporter, async () =>
      options.submission === undefined
        ? (await import("./cli/course.js")).checkCourse(options)
        : (await import("./cli/marking.js")).checkSubmission(options.submission, options),
    );
  });
for (const [name, { letter, meaning }] of Object.entries(FLAGS)) {
  check.option(`-${letter}, --${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, meaning);
}

define(
  "grade --only NAME CLASS -o DIR",
  "mark a whole class, and write its sheet, its page and each student's feedback",
  "--only grades submissions.zip -o _marks",
)
  .argument(
    "<class>",
    "a folder or a zip: one entry for each student, or a Canvas or Moodle download",
  )
  .addOption(only)
  .requiredOption("-o, --output <dir>", "the folder to write", once)
  .addOption(timeout)
  .option("--jobs <n>", "how many students are marked at once", numberIn(1, 256))
  .addOption(trust)
  .action(async (path, options) => (await import("./cli/grade.js")).grade(path, options));

define(
  "suggest --only NAME [CLASS] [--write]",
  "propose hidden tests, by varying the samples and running the solution",
  "--only grades",
  "--only grades submissions.zip --write",
)
  .argument("[class]", "as for grade; the tests are then those that catch its programs")
  .addOption(only)
  .option("--write", "save the runs in the first folder that hidden names")
  .addOption(timeout)
  .addOption(trust)
  .action(async (path, options) => (await import("./cli/suggest.js")).suggest(path, options));

define(
  "gradescope --only NAME -o FILE.zip",
  "write an assignment's autograder, to upload to Gradescope",
  "--only grades -o _grades.zip",
)
  .addOption(only)
  .requiredOption("-o, --output <zip>", "the file to write", once)
  .action(async (options) => (await import("./cli/gradescope.js")).gradescope(options));

// What run_autograder calls.
cli
  .command("autograde", { hidden: true })
  .argument("<path...>", "the scheme, the submission and the results")
  .option("--user <name>")
  .option("--seconds <n>", "", numberIn(1, 86_400))
  .action(async (paths, options) => (await import("./cli/marking.js")).autograde(paths, options));

define("convert FILE --to FORMAT", "print a recording in another format", "run-1.txt --to html")
  .argument("<file>", "a transcript, an asciicast or a snippet; - is stdin")
  .requiredOption("--to <format>", "transcript, cast (v2), cast3, html, markdown, stdin or stdout")
  .option(
    "--program <program>",
    "for a snippet: a built-in program, or its URL as seen from the page",
    once,
  )
  .action(async (file, options) => (await import("./cli/convert.js")).convert(file, options));

// A reader that has seen enough, such as head, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || error.code === "ECONNRESET") process.exit();
  warn(`cannot write the output: ${error.message}`);
  process.exit(TROUBLE);
});

try {
  if (command && !["build", "check", "import", "record"].includes(own[2] ?? ""))
    own.push("--", ...command);
  await cli.parseAsync(own);
} catch (error) {
  const isReported = error instanceof CommanderError;
  if (error instanceof NoCourse) console.error(`sample-run: ${error.message}`);
  else if (!isReported) warn(messageOf(error));
  process.exitCode = isReported && error.exitCode === 0 ? 0 : TROUBLE;
}

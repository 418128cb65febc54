// Reads sample-run.yaml.

import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { messageOf } from "../core/text/errors.js";
import { wordsOf } from "../core/transcript/argv.js";
import type { Language } from "../languages/language.js";
import { builderOf, builtName, runnerOf } from "../languages/table.js";
import { isIoModule } from "../node/build.js";
import { isWithin, readFile, readText, realPathOf } from "../node/files.js";
import { withoutCr } from "../node/fingerprint.js";
import {
  type Assignment,
  type Course,
  type GivenFile,
  type HiddenGroup,
  inPage,
  isFolder,
  pathFrom,
  secretsOf,
} from "./assignment.js";
import { rulesOf, writesOf } from "./file-rules.js";
import { findCourse, NoCourse } from "./find.js";
import { Settings } from "./settings.js";

const KEYS =
  "title pages built source provide files build run samples hidden flags ignore tolerance writes timeout points plain blocks live self-check answers counterexamples";
/** A name is part of a URL, and of a file's name on any system. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u;
/** A folder of pages also holds pictures and scripts. */
const PAGES = "**/*.{md,markdown,mdx,qmd,Rmd,rst,html,htm}";

export interface CourseOptions {
  /** The assignments to pick; all by default. */
  readonly only?: readonly string[] | undefined;
  /** Keys whose files need not be there, as `source` on an autograder. */
  readonly mayLack?: readonly string[] | undefined;
}

/** Throws an error that names the file, the line and the key. */
export function readCourse(options: CourseOptions = {}, file = findCourse()): Course {
  if (file === undefined) throw new NoCourse();
  const { only, mayLack = [] } = options;
  const root = dirname(file);
  return readText(file, (text) => {
    const top = Settings.parse(text);
    top.requireKnown(["out", "assignments"]);
    const out = pathIn(root, top.text("out") ?? top.refuse("out", "name the folder to publish"));
    const all = top.under("assignments");
    const names = all.keys;
    if (!names[0]) top.refuse("assignments", "it has none");
    const unknown = only?.find((name) => !names.includes(name));
    if (unknown !== undefined)
      throw new Error(`--only ${unknown}: its assignments are ${names.join(", ")}`);
    const isPicked = (name: string): boolean => !only?.length || only.includes(name);
    const assignments = names.map((name) => {
      if (!NAME.test(name)) all.refuse(name, "name it with letters, digits, - and _, as lab-2");
      if (names.find((other) => other.toLowerCase() === name.toLowerCase()) !== name)
        all.refuse(name, "another assignment has this name, but for upper and lower case");
      return assignmentOf(name, all.under(name), root, isPicked(name) ? mayLack : KEYS.split(" "));
    });
    requirePrivacy(top, root, out, assignments);
    return {
      file,
      root,
      out,
      all: assignments,
      assignments: assignments.filter(({ name }) => isPicked(name)),
    };
  });
}

const pathIn = (root: string, path: string): string =>
  isAbsolute(path) ? path : relative(".", resolve(root, path)) || ".";

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

function assignmentOf(
  name: string,
  settings: Settings,
  root: string,
  mayLack: readonly string[],
): Assignment {
  settings.requireKnown(KEYS.split(" "));
  const given = (key: string, from = settings, patterns = from.list(key)): GivenFile[] =>
    patterns.flatMap((pattern) => {
      if (!pattern.trim()) from.refuse(key, "it has no value");
      const found = filesOf(pattern.replaceAll("\\", "/"), root);
      if (found[0]) return found;
      if (!mayLack.includes(key)) from.refuse(key, `no file is called ${pattern}`);
      return [];
    });
  const paths = (key: string, inFolder?: string): string[] => pathsOf(given(key), inFolder);
  const points = settings.number("points", 0) ?? 1;
  const groups = settings.entries("hidden").map((entry): HiddenGroup => {
    if (typeof entry === "string")
      return {
        samples: pathsOf(given("hidden", settings, [entry])),
        points,
        provide: [],
        files: [],
      };
    entry.requireKnown(["samples", "points", "provide", "files"]);
    if (!entry.list("samples")[0]) entry.refuse(undefined, "a group needs samples");
    const [provide, files] = [given("provide", entry), given("files", entry)];
    return {
      samples: pathsOf(given("samples", entry)),
      points: entry.number("points", 0) ?? points,
      provide,
      files,
    };
  });
  const [build, run] = [commandOf(settings, "build"), commandOf(settings, "run")];
  const [provide, hidden] = [
    given("provide"),
    [...new Set(groups.flatMap(({ samples }) => samples))],
  ];
  // A pattern for the solution may well take in a helper. One that comes first may be the main file.
  const helpers = settings.list("provide").map((path) => pathIn(root, path));
  const drivers = groups.flatMap((group) => group.provide.map(({ path }) => path));
  const listed = paths("source").filter((path) => !drivers.includes(path));
  const own = listed.filter((path) => !helpers.includes(path));
  if (listed[0] && !own[0])
    settings.refuse("source", "all of it is in provide, which is published");
  // Without source, it is what run names, less an interpreter that is named by its path.
  const scripts = (build ? [] : (run ?? []))
    .map((word) => pathIn(root, word))
    .filter((path, index) => isFile(path) && (index > 0 || isWithin(root, path)));
  const source = listed[0] ? [...new Set([listed[0], ...own])] : scripts;

  const starter = starterIn(provide, source);
  if (starter)
    settings.refuse(
      "provide",
      `it would replace ${pathFrom(root, starter)}, and each student's; leave out starter code`,
    );
  if (build && !run) settings.refuse("build", "add run, the command that starts what it builds");
  const written = source[0] ? source : settings.list("source");
  if (!written[0] && !(run && mayLack.includes("source")))
    settings.refuse(undefined, "add source, the files of its solution");
  const isUnordered = source.length > 1 && !isFile(pathIn(root, settings.list("source")[0] ?? ""));
  const main = run ? undefined : written.find((path) => builderOf(path) ?? runnerOf(path));
  const language = main === undefined ? undefined : languageOf(main, source, isUnordered);
  if (!run && !language)
    settings.refuse(
      "source",
      `a page cannot run ${written[0]}; add run, the command that starts it`,
    );

  const hidesCode =
    !!main && builtName(main) !== main && !!language?.sources && !language.sources.showsCode;
  const live = settings.oneOf("live", "program", "answers") ?? (hidesCode ? "program" : "answers");
  if (live === "program" && run)
    settings.refuse("live", "a page cannot start the command in run; use answers or false");
  if (live === "program" && !inPage({ language }))
    settings.refuse("live", `a page cannot run ${language?.name}; use answers or false`);
  const selfCheck =
    settings.oneOf("self-check", "source", "paste") ?? (language?.download ? "source" : "paste");
  if (selfCheck === "source" && !language?.download)
    settings.refuse("self-check", "a page cannot build this kind of source; use paste or false");
  const counterexamples = !!settings.oneOf("counterexamples", "true");
  if (counterexamples && !live)
    settings.refuse(
      "counterexamples",
      "they publish more of the solution's runs, which live: false forbids",
    );
  if (counterexamples && selfCheck !== "source")
    settings.refuse(
      "counterexamples",
      "they need self-check: source, which runs a student's program",
    );
  const answers = settings.list("answers");
  if (answers.some((answer) => /[\r\n]/.test(answer)))
    settings.refuse("answers", "each is one line; write them as a list");
  return {
    name,
    line: settings.lineOf(),
    root,
    title: settings.text("title"),
    pages: paths("pages", PAGES),
    built: paths("built", PAGES),
    source,
    sourcePatterns: settings.list("source"),
    isUnordered,
    language,
    provide,
    files: given("files"),
    build,
    run,
    samples: paths("samples").filter((path) => !hidden.includes(path)),
    hidden,
    hiddenFolder: hiddenFolderOf(settings, root),
    // A file that two entries name belongs to the later one.
    groups: groups.map((group, index) => ({
      ...group,
      samples: group.samples.filter(
        (path) => !groups.slice(index + 1).some(({ samples }) => samples.includes(path)),
      ),
    })),
    flags: rulesOf(settings),
    writes: writesOf(settings),
    timeout: settings.number("timeout", 0.001),
    points,
    plain: settings
      .list("plain")
      .map((text) => text.trim() || settings.refuse("plain", "it has no value")),
    blocks: settings.text("blocks"),
    live,
    selfCheck,
    answers,
    counterexamples,
  };
}

/** A module that is written for `io` is not built, and no real tool can run it. */
function languageOf(
  main: string,
  source: readonly string[],
  isUnordered: boolean,
): Language | undefined {
  const language = builderOf(main) ?? runnerOf(main);
  if (!language || !source.includes(main) || !(isUnordered ? source : [main]).every(isIoModule))
    return language;
  return { id: language.id, name: language.name, programs: language.programs };
}

function hiddenFolderOf(settings: Settings, root: string): string | undefined {
  const patterns = settings.entries("hidden").flatMap((entry) => {
    if (typeof entry === "string") return entry;
    return entry.list("provide")[0] || entry.list("files")[0] ? [] : entry.list("samples");
  });
  return patterns
    .map((pattern) => pattern.replaceAll("\\", "/").replace(/(?:\/\*\*)?\/\*+(?:\.txt)?$/, "/"))
    .filter((pattern) => !isDynamicPattern(pattern))
    .map((pattern) => pathIn(root, pattern))
    .find((path) => isFolder(path) || (!isFile(path) && !extname(path)));
}

/** With each folder's files in its place. */
function pathsOf(given: readonly GivenFile[], inFolder = "**"): string[] {
  const all = given.flatMap(({ path, name }) =>
    name ? path : filesOf(inFolder, path).map((each) => each.path),
  );
  return [...new Set(all)];
}

/** A file of the solution in whose place `provide` would put other content. */
function starterIn(provide: readonly GivenFile[], source: readonly string[]): string | undefined {
  return source.filter(isFile).find((path) =>
    provide.some(({ path: from, name }) => {
      const twin = name ? name === basename(path) && from : join(from, basename(path));
      return twin && isFile(twin) && withoutCr(readFile(twin)) !== withoutCr(readFile(path));
    }),
  );
}

/** What a path or a glob stands for. A glob's files are named from its last plain folder on. */
function filesOf(pattern: string, root: string): GivenFile[] {
  const path = pathIn(root, pattern);
  if (existsSync(path)) return [{ path, name: isFolder(path) ? "" : basename(path) }];
  const parts = pattern.split("/");
  const plain = parts.findIndex((part) => isDynamicPattern(part));
  if (plain < 0) return [];
  const cwd = pathIn(root, parts.slice(0, plain).join("/"));
  const options = { cwd, expandDirectories: false, ignore: "**/node_modules" };
  return globSync(parts.slice(plain).join("/"), options)
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((name) => ({ path: join(cwd, name), name }));
}

function commandOf(settings: Settings, key: string): string[] | undefined {
  const line = settings.text(key);
  if (line === undefined) return undefined;
  const sign = /(?<=^|\s)(?:&&|\|\|?|[<>;])(?=\s|$)|\n/.exec(line.replace(/"[^"]*"|'[^']*'/g, "_"));
  if (sign) settings.refuse(key, "it is one command, without a shell; put more in a script");
  try {
    return wordsOf(line);
  } catch (error) {
    return settings.refuse(key, messageOf(error));
  }
}

/** Refuses a course that would publish a solution or a hidden sample by where it keeps them. */
function requirePrivacy(
  top: Settings,
  root: string,
  out: string,
  all: readonly Assignment[],
): void {
  const hidden = all.flatMap((each) =>
    secretsOf(each)
      .map(({ path }) => path)
      .filter((path) => !each.source.includes(path)),
  );
  const solutions = all.flatMap(({ source }) => source);
  // A link is published as what it leads to.
  const reals = new Map([...solutions, ...hidden].map((path) => [path, realPathOf(path)]));
  const refuseIn = (settings: Settings, key: string, path: string, secrets: string[]): void => {
    const real = realPathOf(path);
    const secret = secrets.find(
      (each) => isWithin(path, each) || isWithin(real, reals.get(each) ?? each),
    );
    if (secret)
      settings.refuse(key, `it is published, so it must not hold ${pathFrom(root, secret)}`);
  };
  refuseIn(top, "out", out, [...solutions, ...hidden]);
  for (const assignment of all) {
    const { name, provide, files, samples } = assignment;
    const settings = top.under("assignments").under(name);
    for (const [key, given] of Object.entries({ provide, files })) {
      // Staff may give out a file of a solution by its own name, but not by a pattern or a folder.
      const named = settings.list(key).map((path) => pathIn(root, path));
      for (const { path, name } of given) {
        const isMeant =
          name && named.includes(path) && (key === "provide" || !assignment.source.includes(path));
        refuseIn(settings, key, path, isMeant ? hidden : [...solutions, ...hidden]);
        if (isWithin(path, out)) settings.refuse(key, "it must not hold out");
      }
    }
    for (const path of samples) refuseIn(settings, "samples", path, [...solutions, ...hidden]);
  }
}

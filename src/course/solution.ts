// An assignment's solution as it is now: built on first use, and only if it is used.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, posix } from "node:path";
import { openRecorder } from "../check/targets/table.js";
import { messageOf } from "../core/text/errors.js";
import { programTarget, type Recorder, repeating } from "../judge/target.js";
import type { Built, Language, Project } from "../languages/language.js";
import type { Files } from "../languages/machine/folder.js";
import { builderOf, isCode } from "../languages/table.js";
import { buildProject, gatherProject } from "../node/build.js";
import { beforeExit } from "../node/cleanup.js";
import { readFile, reasonOf } from "../node/files.js";
import { loadBuilt } from "../node/platform.js";
import { type Assignment, readGiven } from "./assignment.js";

/** Where the work on a course is told of as it goes. */
export interface Log {
  /** What is being done, which the next such text replaces. */
  progress(text: string): void;
  /** One sentence that staff should read. */
  warn(text: string): void;
  /** Lines that a compiler printed. */
  quote(text: string): void;
}

export interface Solution {
  /** Changes with anything that the program is made from, and with this release. */
  readonly fingerprint: string;
  /** The files that it was found to need, such as headers. */
  readonly paths: readonly string[];
  /** Rejects if it cannot be built. */
  open(): Promise<Recorder>;
  /** As one file that a page runs. With `isTraced` it is quicker to make, and for staff's eyes only. */
  pack(isTraced?: boolean): Promise<ProgramFile>;
}

export interface ProgramFile {
  readonly name: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** A solution that does not build. `messages` are the compiler's. */
export class Refusal extends Error {
  constructor(
    error: string,
    readonly messages: string,
  ) {
    // Some reports show only this one line, so it names an error if the compiler's headline does not.
    const first = [error, ...messages.split("\n")].find((line) => /error/i.test(line))?.trim();
    super(first && first !== error.trim() ? `${error}: ${first}` : error);
  }
}

export function fullMessageOf(error: unknown): string {
  return (error instanceof Refusal && error.messages.trim()) || messageOf(error);
}

/** Far longer than any course's `make`, and short of a CI job's own limit. */
const BUILD_SECONDS = 600;
/** Bytes that a build may print: many times the worst of a template error. */
const MAX_MESSAGES = 2 ** 26;

/** Each part is a text, bytes, or plain data. */
export function fingerprintOf(...parts: unknown[]): string {
  const hash = createHash("sha256");
  for (const part of parts) {
    const content = part instanceof Uint8Array ? part : (JSON.stringify(part) ?? "");
    hash.update(`${content.length}:`).update(content);
  }
  return hash.digest("hex").slice(0, 16);
}

/** Git on Windows checks text out with other line ends, which changes no program. */
export const withoutCr = (bytes: Uint8Array): string =>
  Buffer.from(bytes).toString("latin1").replaceAll("\r\n", "\n");

function fingerprintOfFiles(code: Files, data: Files, ...more: unknown[]): string {
  const texts = [...code].map(([name, bytes]) => [name, withoutCr(bytes)]);
  return fingerprintOf(BUILD, texts, ...[...data].flat(), more);
}

/** The keys that make the program. */
type Recipe = Pick<Assignment, "source" | "provide" | "files" | "language"> &
  Partial<Pick<Assignment, "isUnordered" | "build" | "run" | "root">>;

export async function solutionOf(recipe: Recipe, log: Log, timeout?: number): Promise<Solution> {
  const { language } = recipe;
  if (!language?.sources) return startedAsItIs(recipe, log, timeout);
  const project = await projectOf(recipe, language);
  const { files: code, data = new Map(), root = dirname(recipe.source[0] ?? "") } = project;
  const name = `program${language.sources.output}`;
  const build = async (isTraced: boolean): Promise<Built> => {
    const built = await buildProject(language, { ...project, isTraced }, log.progress);
    if ("error" in built) throw new Refusal(built.error, built.messages);
    log.quote(built.advice);
    return built;
  };
  return {
    fingerprint: fingerprintOfFiles(code, data, project.sources),
    paths: [...code.keys()].map((path) => join(root, path)),
    open: once(async () => {
      const { bytes, differences } = await build(true);
      const oneAtATime = language.programs?.startsSlowly;
      const target = programTarget(loadBuilt(name, bytes), {
        timeout,
        differences,
        code,
        oneAtATime,
      });
      if (!language.programs) return target;
      // An interpreter meets a syntax error only as it runs. A full build tells that from a crash.
      const compile = once(() => build(false));
      const record: Recorder["record"] = async (drive) => {
        const outcome = await target.record(drive);
        if (outcome.uncaught) await compile();
        return outcome;
      };
      return { record, run: ({ transcript }) => record(repeating(transcript)) };
    }),
    pack: async (isTraced = false) => ({ name, bytes: (await build(isTraced)).bytes }),
  };
}

/** The solution's files, with the provided ones beside them. */
async function projectOf(recipe: Recipe, language: Language): Promise<Project> {
  const { source, provide, files } = recipe;
  const { project } = await gatherProject(source);
  const folder = posix.dirname(project.sources.at(-1) ?? "");
  const given = [...readGiven(provide.filter(({ path }) => !source.includes(path)))];
  const code = given.flatMap(([name, bytes]) =>
    isCode(name) ? [[posix.join(folder, name), bytes] as const] : [],
  );
  const isOwn = (name: string): boolean => builderOf(name) === language;
  // A language that runs its sources as they are starts from one of them; any other links them all.
  const hasMain = !!language.programs;
  const isSubmission = hasMain && recipe.isUnordered;
  const linked = [...new Set([...project.sources, ...code.map(([name]) => name).filter(isOwn)])];
  const named = [...project.files.keys()].filter((name) =>
    source.some((path) => basename(path) === name),
  );
  return {
    ...project,
    files: new Map([...project.files, ...code]),
    sources: isSubmission ? named : hasMain ? project.sources : linked,
    data: new Map([...readGiven(files), ...given.filter(([name]) => !isCode(name))]),
    isSubmission,
  };
}

/** A command, or a file that a page runs without a build. */
function startedAsItIs(recipe: Recipe, log: Log, timeout?: number): Solution {
  const { source, provide, files, build, run, root = "." } = recipe;
  const [main = ""] = source;
  const data = readGiven(files);
  const code = new Map(source.map((path, index) => [`${index}`, readFile(path)]));
  // Without files a command gets an empty folder, as in the autograder. In the course's own, the
  // hundreds of runs on made-up input could write over anything.
  const folderOfData = (): string | undefined => {
    if (!run && !files[0]) return undefined;
    if (!files[1] && files[0]?.name === "") return files[0].path;
    const folder = mkdtempSync(join(tmpdir(), "sample-run-"));
    beforeExit(() => rmSync(folder, { recursive: true, force: true }));
    for (const [name, bytes] of data) {
      mkdirSync(join(folder, name.replace(/[^/]*$/, "")), { recursive: true });
      if (!name.endsWith("/")) writeFileSync(join(folder, name), bytes);
    }
    return folder;
  };
  return {
    fingerprint: fingerprintOfFiles(new Map([...code, ...readGiven(provide)]), data, build, run),
    paths: [],
    open: once(async () => {
      // Nothing says what the command writes, so nothing shows that its last result is still there.
      if (build) {
        log.progress(`Running ${build[0]}`);
        await runBuild(build, root);
      }
      const target = run ? { command: run, cwd: root } : { program: main };
      return openRecorder({ ...target, files: folderOfData(), timeout });
    }),
    pack: async () => ({ name: `program${posix.extname(main)}`, bytes: readFile(main) }),
  };
}

function runBuild([file = "", ...args]: readonly string[], cwd: string): Promise<void> {
  const options = { cwd, timeout: BUILD_SECONDS * 1000, maxBuffer: MAX_MESSAGES };
  return new Promise((resolve, reject) => {
    const child = execFile(file, args, options, (error, stdout, stderr) => {
      if (!error) return resolve();
      const ending = error.killed
        ? `took more than ${BUILD_SECONDS} s`
        : typeof error.code === "string"
          ? `could not be started: ${reasonOf(error)}`
          : "failed";
      reject(new Refusal(`its build, ${file}, ${ending}`, stdout + stderr));
    });
    child.stdin?.end();
  });
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

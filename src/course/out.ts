// The folder that `build` writes.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { COMPRESSED, isCompressed } from "../core/download.js";
import { LANGUAGES, runnerOf } from "../languages/table.js";
import { contentOf, readFile, withFile, writeAtomically } from "../node/files.js";
import { fingerprintOf, withoutCr } from "../node/fingerprint.js";
import type { ProgramFile } from "../node/program.js";
import { type SiteParts, siteFiles, WEB, writeSite } from "../node/site.js";
import { assignmentPath, courseScript, type Published } from "../web/course/published.js";
import { type Assignment, type Course, isFolder, pathFrom } from "./assignment.js";
import {
  LIST,
  LIST_VERSION,
  type Listed,
  type Made,
  type OutList,
  readList,
  removeListed,
} from "./out-list.js";
import { folderOf, type Publication } from "./publish.js";

interface Plan {
  /** The files that come of the course itself. */
  readonly files: Map<string, Uint8Array>;
  readonly site: SiteParts;
  readonly list: OutList;
}

export class Out {
  readonly #course: Course;
  readonly #old: OutList;
  readonly #new = new Map<string, Publication & { listed: Listed }>();

  constructor(course: Course) {
    this.#course = course;
    this.#old = readList(join(course.out, LIST));
  }

  /** What the last build made of it, unless its program has been changed or deleted since. */
  last({ name }: Assignment): (Made & { program?: ProgramFile }) | undefined {
    const { program, ...made } = this.#listed(name) ?? {};
    if (!program) return made;
    const bytes = this.#read(folderOf(name) + program.name);
    if (!bytes || fingerprintOf(withoutCr(bytes)) !== program.fingerprint) return undefined;
    return { ...made, program: { name: program.name, bytes: new Uint8Array(bytes) } };
  }

  /** An assignment that is not set keeps what it has, if that may still be published. */
  set(assignment: Assignment, publication: Publication, made: Made): void {
    const file = publication.program;
    const program = file && { name: file.name, fingerprint: fingerprintOf(withoutCr(file.bytes)) };
    const listed = { terms: termsOf(assignment), ...made, program };
    this.#new.set(assignment.name, { ...publication, listed });
  }

  /** The paths that `write` would change. */
  differences(): string[] {
    const { files, list } = this.#plan();
    const isCurrent = this.#old.release === list.release;
    const remade = [...this.#new].filter(
      ([name, { listed }]) => listed.from !== this.#listed(name)?.from,
    );
    return [
      ...remade.map(([name]) => folderOf(name)),
      ...list.files.filter((path) => {
        const bytes = files.get(path);
        return bytes
          ? !isSame(this.#read(path), bytes)
          : !isCurrent || !existsSync(this.#path(path));
      }),
      ...this.#unwanted(list),
      ...this.#strays(list),
    ];
  }

  write(warn: (text: string) => void): void {
    const { files, site, list } = this.#plan();
    // First, so that nothing that goes wrong later leaves a solution published.
    for (const path of this.#unwanted(list)) removeListed(this.#course.out, path);
    const changed = [...files].filter(([path, bytes]) => !isSame(this.#read(path), bytes, true));
    const inTheWay = changed
      .map(([path]) => path)
      .filter((path) => !this.#old.files.includes(path) && existsSync(this.#path(path)));
    const [foreign] = [...this.#strays(list), ...inTheWay];
    if (foreign)
      throw new Error(
        `${this.#path(foreign)} is not listed as ours in ${LIST}; move or delete it, or name another folder as out`,
      );
    // Listed before they are written, so that they are still ours after a Ctrl+C.
    if (list.files.some((path) => !this.#old.files.includes(path)))
      this.#writeList({ ...this.#old, out: list.out, files: list.files });
    for (const [path, bytes] of changed) writeAtomically(this.#path(path), bytes);
    writeSite(this.#course.out, site, warn);
    this.#writeList(list);
  }

  #plan(): Plan {
    const files = new Map<string, Uint8Array>();
    const published: Record<string, Published> = {};
    const assignments: Record<string, Listed> = {};
    for (const assignment of this.#course.all) {
      const { name } = assignment;
      const own = this.#new.get(name) ?? this.#kept(assignment);
      if (!own) continue;
      [published[name], assignments[name]] = [own.published, own.listed];
      for (const [path, bytes] of own.files) files.set(path, bytes);
      files.set(assignmentPath(name), jsonOf(own.published));
    }
    const script = String(readFile(join(WEB, "sample-run-course.js")));
    files.set("course.js", Buffer.from(courseScript(script, published)));
    const site = siteFor(Object.values(published));
    const all = [...files.keys(), ...sitePaths(site)].sort();
    return {
      files,
      site,
      list: {
        version: LIST_VERSION,
        release: BUILD,
        out: pathFrom(this.#course.root, this.#course.out),
        assignments,
        files: all,
      },
    };
  }

  #kept(assignment: Assignment): (Publication & { listed: Listed }) | undefined {
    const { name } = assignment;
    const listed = this.#listed(name);
    if (listed?.terms !== termsOf(assignment)) return undefined;
    try {
      const published: Published = JSON.parse(String(this.#read(assignmentPath(name))));
      const paths = this.#old.files.filter((path) => path.startsWith(folderOf(name)));
      const files = new Map(paths.map((path) => [path, readFile(this.#path(path))]));
      return Array.isArray(published.samples) ? { published, files, listed } : undefined;
    } catch {
      // What is damaged is not worth keeping.
      return undefined;
    }
  }

  #unwanted({ files }: OutList): string[] {
    return this.#old.files.filter((path) => !files.includes(path) && existsSync(this.#path(path)));
  }

  /** Programs of a build whose list is lost. They may be solutions, and yet are not ours to delete. */
  #strays({ files }: OutList): string[] {
    const folder = this.#path("assignments");
    const all = isFolder(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    return all
      .map((path) => pathFrom(this.#course.out, join(folder, path)))
      .filter((path) => /^[^/]+\/[^/]+\/program\.\w+$/.test(path))
      .filter((path) => !files.includes(path) && !this.#old.files.includes(path));
  }

  #writeList(list: OutList): void {
    if (!isSame(this.#read(LIST), jsonOf(list))) writeAtomically(this.#path(LIST), jsonOf(list));
  }

  #listed(name: string): Listed | undefined {
    return Object.hasOwn(this.#old.assignments, name) ? this.#old.assignments[name] : undefined;
  }

  #path(path: string): string {
    return join(this.#course.out, path);
  }

  #read(path: string): Buffer | null {
    return withFile(this.#course.out, () => contentOf(this.#path(path)));
  }
}

const jsonOf = (value: object): Buffer => Buffer.from(`${JSON.stringify(value, null, 1)}\n`);

/** Unless it `isExact`, line ends do not count: git on Windows changes them in a checkout. */
function isSame(present: Buffer | null, wanted: Uint8Array, isExact = false): boolean {
  return (
    !!present && (present.equals(wanted) || (!isExact && withoutCr(present) === withoutCr(wanted)))
  );
}

function termsOf(assignment: Assignment): string {
  const { root, live, selfCheck, counterexamples, hidden, provide, files } = assignment;
  const paths = [...hidden, ...[...provide, ...files].map(({ path }) => path)];
  return fingerprintOf(
    live,
    selfCheck,
    counterexamples,
    paths.map((path) => pathFrom(root, path)),
  );
}

/** The scripts that these assignments need, and the compilers and interpreters. */
function siteFor(assignments: readonly Published[]): SiteParts {
  const languages = LANGUAGES.filter((each) =>
    assignments.some(
      ({ selfCheck, language, program = "" }) =>
        (selfCheck === "source" && language === each.id) || runnerOf(program) === each,
    ),
  );
  const unused = LANGUAGES.filter((each) => each.download && !languages.includes(each));
  const starts = ["examples/", "preview", "course.js", ...unused.map(({ id }) => `${id}-`)];
  const leaveOut = (path: string): boolean =>
    starts.some((start) => path.startsWith(`sample-run-${start}`));
  return { game: false, languages, leaveOut };
}

function sitePaths(site: SiteParts): string[] {
  return [...siteFiles(site).keys()].map((path) =>
    site.languages.some(({ download }) => path.startsWith(`sample-run-${download?.option}/`)) &&
    isCompressed(path)
      ? path + COMPRESSED
      : path,
  );
}

// The course as `serve` shows it. It follows every save, and writes nothing.
//
// A save is answered in two steps. The new program and the known samples are sent at once. Finding,
// checking and recording can take many seconds, so they come after, and never hold up the next save.

import { dirname } from "node:path";
import { messageOf } from "../core/text/errors.js";
import { formatHtml } from "../core/transcript/html.js";
import { describe, isWrong, type Result, summaryOf } from "../judge/result.js";
import { isReadable } from "../judge/sample.js";
import type { Files } from "../languages/machine/folder.js";
import { fullMessageOf } from "../node/build-error.js";
import { isWithin } from "../node/files.js";
import type { Log } from "../node/log.js";
import type { ProgramFile } from "../node/program.js";
import { assignmentPath } from "../web/course/published.js";
import type { Preview, PreviewAssignment } from "../web/preview/state.js";
import { type Assignment, type Course, inPage } from "./assignment.js";
import { AssignmentWork } from "./assignment-work.js";
import { type CourseOptions, readCourse } from "./file.js";
import { leftoversOf } from "./leftovers.js";
import { Lock } from "./lock.js";
import { type Learnt, publicationOf } from "./publish.js";
import { solutionOf } from "./solution.js";
import { publicSamples, type Survey, survey } from "./survey.js";
import { keepLooking, stateOf, withContent } from "./watch.js";

const BUILDING = "Building";

/** One assignment between two saves. */
interface Version {
  readonly assignment: Assignment;
  paths: readonly string[];
  /** Of `paths`, from before they were read. */
  state: string;
  found?: Survey | undefined;
  program?: ProgramFile | undefined;
  /** The fingerprint of what its recorded answers were made from. */
  recordedFrom?: string | undefined;
  learnt?: Learnt;
  results: readonly Result[];
  /** Whether `program` is that of this version. */
  isCurrent: boolean;
  status: string;
  error: string;
  warnings: string[];
  shown?: PreviewAssignment;
  files?: Files;
}

export class CoursePreview {
  #course: Course;
  #lock: Lock;
  #error = "";
  #state = "";
  #versions = new Map<string, Version>();
  #unchecked: Version[] = [];
  #isChecking = false;

  /** Throws if the course cannot be read to begin with. */
  constructor(
    readonly options: CourseOptions,
    readonly onChange: (preview: Preview) => void,
  ) {
    this.#course = readCourse(options);
    this.#lock = new Lock(this.#course);
    keepLooking(() => this.#look());
  }

  /** A file that `build` would write, by its path in `out`. */
  file(path: string): Uint8Array | undefined {
    return [...this.#versions.values()].map(({ files }) => files?.get(path)).find(Boolean);
  }

  async #look(): Promise<void> {
    const files = [
      this.#course.file,
      ...[...this.#versions.values()].flatMap(({ paths }) => paths),
    ];
    const state = stateOf([...files, ...foldersOf(files, this.#course.root)]);
    // The file that is missing may be in a folder that nothing watches.
    if (state === this.#state && !this.#error) return;
    this.#state = state;
    const before = this.#error;
    try {
      this.#course = readCourse(this.options, this.#course.file);
      const lock = new Lock(this.#course);
      for (const [name, entry] of this.#lock.entries) lock.set(name, entry);
      [this.#lock, this.#error] = [lock, ""];
    } catch (error) {
      this.#error = messageOf(error);
      if (this.#error !== before) this.#tell();
      return;
    }
    const fresh: Version[] = [];
    const versions = this.#course.assignments.map((assignment): [string, Version] => {
      const old = this.#versions.get(assignment.name);
      const isSame = JSON.stringify(old?.assignment) === JSON.stringify(assignment);
      if (old && isSame && old.state === stateOf(old.paths)) return [assignment.name, old];
      const paths = [...new Set([...pathsOf(assignment), ...(isSame ? (old?.paths ?? []) : [])])];
      const blank = { results: [], isCurrent: false, status: BUILDING, error: "", warnings: [] };
      const version = { ...old, ...blank, assignment, paths, state: stateOf(paths) };
      fresh.push(version);
      return [assignment.name, version];
    });
    this.#versions = new Map(versions);
    if (fresh[0]) this.#tell();
    for (const version of fresh) await this.#attempt(version, (log) => this.#build(version, log));
    // What is being edited is checked before the rest of the course.
    this.#unchecked = [...fresh.filter(({ error }) => !error), ...this.#unchecked];
    this.#tell();
    this.#checkAll();
  }

  async #build(version: Version, log: Log): Promise<void> {
    const { assignment } = version;
    version.found = await survey(this.#course, assignment, this.#lock);
    const solution = await solutionOf(this.#course, assignment, log);
    const more = solution.paths.filter((path) => !version.paths.includes(path));
    if (more[0]) {
      version.paths = [...version.paths, ...more];
      version.state += `,${stateOf(more)}`;
    }
    if (solution.pack) version.program = await solution.pack(true);
    version.isCurrent = !!solution.pack;
    version.status = "Checking";
  }

  async #checkAll(): Promise<void> {
    if (this.#isChecking) return;
    this.#isChecking = true;
    for (let next = this.#unchecked.shift(); next; next = this.#unchecked.shift()) {
      const version = next;
      if (this.#isLatest(version)) await this.#attempt(version, (log) => this.#check(version, log));
    }
    this.#isChecking = false;
  }

  async #check(version: Version, log: Log): Promise<void> {
    const { assignment } = version;
    const { name } = assignment;
    const lock = this.#lock;
    const solution = await solutionOf(this.#course, assignment, log);
    try {
      const known = await survey(this.#course, assignment, lock);
      const work = await AssignmentWork.begin(known, solution, log);
      // A save meanwhile may have read the lock anew.
      this.#lock.set(name, lock.get(name));
      version.found = work.found;
      const { failures, hints } = leftoversOf([work.found], lock);
      version.warnings.push(
        ...failures.map(({ name, message }) => `${name}: ${message}`),
        ...hints,
      );
      work.requireSamples();
      version.results = await work.run();
      version.learnt = await work.learnt();
      if (!solution.pack) await this.#recordAnswers(version, work);
    } finally {
      solution.discard?.();
    }
    version.isCurrent = true;
    version.status = summaryOf(version.results);
  }

  /**
   * Where no page can run the solution, even staff get its recorded answers. A sample that no longer
   * matches gets them too, so that a run can follow the save.
   */
  async #recordAnswers(version: Version, work: AssignmentWork): Promise<void> {
    const from = await work.originOf([]);
    if (from !== version.recordedFrom && this.#isLatest(version)) {
      version.status = "Recording answers";
      this.#show(version);
      version.program = await work.makeProgram([]);
      version.recordedFrom = from;
    }
    const { coverage, faults } = await work.answersReport([]);
    version.warnings.push(...faults, coverage);
  }

  #isLatest(version: Version): boolean {
    return this.#versions.get(version.assignment.name) === version;
  }

  /** Shows what the step made of the version, or why it failed. */
  async #attempt(version: Version, step: (log: Log) => Promise<void>): Promise<void> {
    const log: Log = {
      progress() {},
      warn: (text) => version.warnings.push(text),
      quote: (text) => version.warnings.push(text),
    };
    try {
      await step(log);
      this.#show(version);
    } catch (error) {
      Object.assign(version, { status: "", error: fullMessageOf(error) });
      this.#show(version, true);
    }
  }

  #show(version: Version, isBroken = false): void {
    const { assignment, found, program, results, status, error, warnings } = version;
    const { name, selfCheck } = assignment;
    let url = version.shown?.program;
    if (found && !isBroken) {
      const { published, files } = publicationOf(found, program, version.learnt);
      version.files = new Map(files).set(
        assignmentPath(name),
        Buffer.from(JSON.stringify(published)),
      );
      url = published.program;
    }
    const samples = (found ? publicSamples(found) : []).map(({ sample }) => {
      const wrong = results.find((result) => result.name === sample.name && isWrong(result));
      const html = isReadable(sample) ? formatHtml(sample.transcript) : "";
      return { place: sample.name, html, report: wrong ? describe(wrong) : "" };
    });
    const [title, students] = [found?.title ?? name, studentsGet(assignment)];
    version.shown = {
      name,
      title,
      status,
      students,
      isCurrent: !isBroken && version.isCurrent,
      hasSelfCheck: !!selfCheck,
      error,
      warnings: [...new Set(warnings)].filter((text) => text && text.trim() !== error),
      program: url,
      samples,
    };
    this.#tell();
  }

  #tell(): void {
    const versions = [...this.#versions.values()];
    const assignments = versions.flatMap(({ shown }) => shown ?? []);
    const isBuilding = versions.some(({ status }) => status === BUILDING);
    this.onChange({ error: this.#error, isBuilding, assignments });
  }
}

function pathsOf({ pages, built, source, samples, provide, files }: Assignment): string[] {
  const given = [...provide, ...files].flatMap(({ path }) => withContent(path));
  return [...pages, ...built, ...source, ...samples, ...given];
}

/** A new file, which a pattern may match, shows as a change of its folder. */
function foldersOf(files: readonly string[], root: string): Set<string> {
  const folders = new Set(files.map(dirname));
  for (const folder of folders) if (isWithin(root, dirname(folder))) folders.add(dirname(folder));
  return folders;
}

function studentsGet({ live, language }: Assignment): string {
  if (!inPage({ language }) || live === "program") return "";
  return `This is the real program. Students get ${live ? "its recorded answers" : "replays"} only.`;
}

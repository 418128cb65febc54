// An assignment's solution as it is now. It is built at its first use, and only if it is used.

import { targetOf } from "../check/targets/program.js";
import { openRecorder } from "../check/targets/table.js";
import type { CheckRecorder } from "../check/targets/target.js";
import { once } from "../core/once.js";
import type { Outcome } from "../judge/outcome.js";
import type { Files } from "../languages/machine/folder.js";
import { BuildError } from "../node/build-error.js";
import { readFile } from "../node/files.js";
import { fingerprintOf, withoutCr } from "../node/fingerprint.js";
import type { Log } from "../node/log.js";
import { environment } from "../node/native/command.js";
import { mirror } from "../node/native/mirror.js";
import { runBuild, Workspace } from "../node/native/workspace.js";
import { type OpenedProgram, openProgram } from "../node/program.js";
import {
  type Assignment,
  type Course,
  type GivenFile,
  type HiddenGroup,
  inPage,
  pathFrom,
  readGiven,
} from "./assignment.js";
import { ownGroupOf, type Variant, variantOf } from "./groups.js";

export interface Solution {
  /** Changes with anything that the program is made from, and with this release. */
  readonly fingerprint: string;
  /** The files that it is made from, such as headers. */
  readonly paths: readonly string[];
  /** What each run finds in its folder. */
  readonly data: Files;
  /** Always gives the same recorder. Rejects if the solution cannot be built. */
  open(): Promise<CheckRecorder>;
  /** As `open`, for runs on made-up input, many of which crash. */
  openToExplore?(): Promise<CheckRecorder>;
  /** The same solution, with none of these names among its data. */
  without(names: readonly string[]): Promise<Solution>;
  /** Undefined for a solution that no page can run. */
  readonly pack?: OpenedProgram["pack"];
  /** Removes what its build has written. */
  discard?(): void;
}

/** Far longer than any course's `make`, and short of a CI job's own limit. */
const BUILD_SECONDS = 600;

/** Its recorder gives each hidden group the solution with that group's driver and data. */
export async function solutionOf(
  course: Course,
  assignment: Assignment,
  log: Log,
  givenTimeout?: number,
): Promise<Solution> {
  const timeout = givenTimeout ?? assignment.timeout;
  const plain = await variantSolution(course, assignment, log, timeout);
  const variants = new Map<HiddenGroup, Promise<Solution>>();
  const opened = [plain];
  const of: CheckRecorder["of"] = ({ file }) => {
    const group = ownGroupOf(assignment, file);
    if (!group) return undefined;
    const solution =
      variants.get(group) ?? variantSolution(course, variantOf(assignment, group), log, timeout);
    variants.set(group, solution);
    return solution.then((each) => {
      opened.push(each);
      return each.open();
    });
  };
  return {
    ...plain,
    open: once(async () => ({ ...(await plain.open()), of })),
    discard() {
      for (const each of new Set(opened)) each.discard?.();
    },
  };
}

async function variantSolution(
  course: Course,
  assignment: Variant,
  log: Log,
  timeout: number | undefined,
  withheld: readonly string[] = [],
): Promise<Solution> {
  const { root, source, isUnordered, build, run, driver } = assignment;
  const read = (given: readonly GivenFile[]): Files =>
    new Map([...readGiven(given)].filter(([name]) => !withheld.includes(name)));
  const provided = read(assignment.provide.filter(({ path }) => !source.includes(path)));
  const data = read(assignment.files);
  const madeFrom = (found: Files): Pick<Solution, "fingerprint" | "paths" | "data" | "without"> => {
    const code = new Map([...source.map((path) => [path, readFile(path)] as const), ...found]);
    const texts = [...code].map(([path, bytes]) => [pathFrom(root, path), withoutCr(bytes)]);
    const given = [...provided].map(([name, bytes]) => [name, withoutCr(bytes)]);
    const fingerprint = fingerprintOf(BUILD, texts, given, ...[...data].flat(), build, run);
    return {
      fingerprint,
      paths: [...code.keys()],
      data,
      without: (names) => variantSolution(course, assignment, log, timeout, names),
    };
  };
  if (run) return { ...madeFrom(new Map()), ...commands(course, assignment, data, log, timeout) };

  const recipe = { source, isUnordered, provided, driver, data: assignment.files[0] && data };
  const opened = await openProgram(recipe, log);
  const open = once(async () => {
    const target = await targetOf(opened, { timeout });
    return assignment.language?.programs ? refusingBadSyntax(target, opened) : target;
  });
  return {
    ...madeFrom(opened.code),
    open,
    openToExplore: () => targetOf(opened, { timeout }, true),
    pack: inPage(assignment) ? opened.pack : undefined,
  };
}

/** An interpreter meets a syntax error only as it runs. A full build tells that from a crash. */
function refusingBadSyntax(target: CheckRecorder, opened: OpenedProgram): CheckRecorder {
  const checked = async <Seen extends Outcome | undefined>(
    running: Promise<Seen>,
  ): Promise<Seen> => {
    const outcome = await running;
    if (outcome?.uncaught) await opened.pack();
    return outcome;
  };
  return {
    ...target,
    record: (drive) => checked(target.record(drive)),
    run: (sample) => checked(target.run(sample)),
  };
}

/** `build` runs in a copy of the course's folder, and each `run` in a folder with only the `data`. */
function commands(
  { root, out }: Course,
  { source, build, run = [] }: Assignment,
  data: Files,
  log: Log,
  timeout: number | undefined,
): Pick<Solution, "open" | "discard"> {
  let workspace: Workspace | undefined;
  const open = once(async () => {
    workspace = new Workspace();
    const files = workspace.put("files", data);
    if (!build) return openRecorder({ command: run, cwd: root, files, timeout });

    const paths = [...build, ...run, ...source.map((path) => pathFrom(root, path))];
    const { cwd, inCopy } = mirror(workspace, root, paths, { without: [out], linksLarge: true });
    log.progress(`Running ${build[0]}`);
    const env = environment();
    const built = await runBuild({ command: inCopy(build), cwd, env, seconds: BUILD_SECONDS });
    if (!("error" in built)) return openRecorder({ command: inCopy(run), cwd, files, timeout });
    log.quote(built.messages);
    throw new BuildError(built);
  });
  return { open, discard: () => workspace?.remove() };
}

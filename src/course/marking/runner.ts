// What builds and runs submissions: the real tools in a Box or, where that cannot be had, the page's.

import type { TakenIn } from "../../judge/intake.js";
import type { Outcome } from "../../judge/outcome.js";
import { buildAsPage } from "../../judge/submission.js";
import type { Refused } from "../../languages/language.js";
import { builderOf, LANGUAGES } from "../../languages/table.js";
import { type RealTools, ToolError } from "../../languages/tools.js";
import { type Box, findUser, type User } from "../../node/native/box.js";
import {
  boxFor,
  buildReal,
  prepareTools,
  type RealProgram,
  toolsOf,
} from "../../node/native/real-program.js";
import { findPeer } from "../../node/peers.js";
import { asInCourse, commandTools } from "./command-tools.js";
import type { MarkScheme, Setup } from "./scheme.js";

export interface RunnerOptions {
  /** Runs the student's code as this user. */
  readonly user?: string | undefined;
  /** Uses the real tools even where there is no box. */
  readonly trust?: boolean | undefined;
  /** The files that no submission may read. */
  readonly secrets: readonly string[];
  /** Folders that it must not see either, where bubblewrap can hide them. */
  readonly privateFolders?: readonly string[];
}

/** A built submission. */
export type Marked = RealProgram & Pick<Outcome, "differences">;

export interface Runner {
  /** Changes with the tools. */
  readonly fingerprint: string;
  /** Whether two of its runs cannot disturb each other. */
  readonly keepsApart: boolean;
  /** Set if it is the page's tools that run. It says how to get the real ones. */
  readonly remedy?: string;
  build(taken: TakenIn, setup: Setup): Promise<Marked | Refused>;
}

const NO_BOX =
  "there is no box here to run it in. Install bubblewrap (on Linux), or give --trust to run it with all of your rights";

/** Throws if submissions of this kind cannot be run here. */
export async function openRunner(scheme: MarkScheme, options: RunnerOptions): Promise<Runner> {
  const { commands } = scheme;
  const language = LANGUAGES.find(({ id }) => id === scheme.language);
  const user = options.user === undefined ? undefined : findUser(options.user, options.secrets);
  const tools = commands ? commandTools(commands) : language && (await toolsOf(language));
  if (!tools)
    throw new Error("a submission in this language needs run, the command that starts it");
  try {
    const names = [scheme, ...scheme.setups].flatMap(({ names, provided }) => [
      ...names,
      ...provided.keys(),
    ]);
    const box = boxFor(tools, names.filter(builderOf), {
      needsAllTools: !!commands,
      secrets: [...options.secrets, ...(options.privateFolders ?? [])],
      user,
    });
    if (!box.hasWalls && !options.trust) throw new ToolError(NO_BOX);
    await prepareTools(tools, box);
    return realRunner(tools, box);
  } catch (error) {
    const peer = language?.download?.peer;
    if (!(error instanceof ToolError) || !peer || !findPeer(peer)) throw error;
    return pageRunner(error.message, user);
  }
}

function realRunner(tools: RealTools, box: Box): Runner {
  return {
    fingerprint: box.fingerprint,
    keepsApart: box.keepsApart,
    build: ({ project }, setup) =>
      buildReal(tools, setup.commands ? asInCourse(project, setup, setup.commands) : project, box),
  };
}

function pageRunner(remedy: string, user: User | undefined): Runner {
  return {
    fingerprint: "page",
    keepsApart: false,
    remedy,
    async build(taken) {
      const { buildApart, loadApart } = await import("./apart.js");
      const built = await buildAsPage(taken, {
        build: (language, project) => buildApart(language, project, user),
        load: (name, bytes) => loadApart(name, bytes, user),
      });
      if ("error" in built) return built;
      const { program, used = taken.project.sources, advice, differences } = built;
      return { program: () => program, used, advice, differences, discard() {} };
    },
  };
}

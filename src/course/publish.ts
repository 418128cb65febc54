// What students get of one assignment. Nothing reaches `out` but through here.

import { formatTranscript } from "../core/transcript/text.js";
import { isReadable } from "../judge/sample.js";
import { FLAGS, type Flags } from "../judge/text/flags.js";
import type { Files } from "../languages/machine/folder.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { ProgramFile } from "../node/program.js";
import {
  PUBLISHED_VERSION,
  type Published,
  type PublishedFile,
  type PublishedSample,
} from "../web/course/published.js";
import { withVersion } from "../web/course/version.js";
import { type Assignment, type GivenFile, readGiven } from "./assignment.js";
import { solutionNames } from "./names.js";
import { publicSamples, type Survey } from "./survey.js";

export interface Publication {
  readonly published: Published;
  readonly program?: ProgramFile | undefined;
  /** The files that it names, by their paths in `out`. */
  readonly files: Files;
}

export const folderOf = (name: string): string => `assignments/${name}/`;

const lettersOf = (flags: Flags): string =>
  Object.entries(FLAGS)
    .map(([flag, { letter }]) => (flags[flag as keyof typeof FLAGS] ? letter : ""))
    .join("");

/** What the solution's runs have shown. */
export interface Learnt {
  /** The names of the given files that must not be published. */
  readonly withheld?: readonly string[];
  /** For the text of a sample, the same with the files that its run must also leave. */
  readonly completed?: readonly (readonly [string, string])[];
  /** The texts of the runs beyond the samples. */
  readonly beyond?: readonly string[];
}

export function publicationOf(
  survey: Survey,
  program: ProgramFile | undefined,
  { withheld = [], completed = [], beyond = [] }: Learnt = {},
): Publication {
  const { name, flags, selfCheck, language, provide, files: data } = survey.assignment;
  const files = new Map<string, Uint8Array>();
  const add = (path: string, bytes: Uint8Array): string => {
    const own = folderOf(name) + path;
    files.set(own, bytes);
    return withVersion(own.split("/").map(encodeURIComponent).join("/"), bytes);
  };
  // Only Check my program fetches these, to put them beside a student's source.
  const addAll = (folder: string, given: readonly GivenFile[]): PublishedFile[] =>
    [...readGiven(selfCheck === "source" ? given : [])]
      .filter(([path]) => !path.endsWith("/") && !withheld.includes(path))
      .map(([path, bytes]) => ({ path, url: add(`${folder}/${untouched(path)}`, bytes) }));

  const withWrites = new Map(completed);
  const samples = new Map<unknown, PublishedSample>();
  for (const { sample, title, block } of publicSamples(survey)) {
    const key = block ? `${block.key} ${block.from}` : sample;
    if (!isReadable(sample) || samples.has(key)) continue;
    const text = formatTranscript(sample.transcript);
    samples.set(key, { name: title, transcript: withWrites.get(text) ?? text, block });
  }
  const { ignorePrompts, ignoreExitCode, tolerance } = flags;
  const published: Published = {
    version: PUBLISHED_VERSION,
    title: survey.title,
    flags: lettersOf(flags),
    free: { ignorePrompts, ignoreExitCode, tolerance },
    timeout: survey.assignment.timeout,
    selfCheck,
    language: language?.id,
    names: selfCheck === "source" ? solutionNames(survey.assignment) : undefined,
    program: program && add(program.name, program.bytes),
    blocks: survey.assignment.blocks,
    samples: [...samples.values()],
    beyond: beyond[0] && add("beyond.json", Buffer.from(JSON.stringify(beyond))),
    provide: addAll("provide", provide),
    files: addAll("files", data),
  };
  return { published, program, files };
}

/** A name that site generators copy as it is. They drop `__init__.py`, and make a page of `a.md`. */
function untouched(path: string): string {
  const isTouched = /(?:^|\/)[_.#~]|~$|\.(?:md|markdown|mdx|rst|html?|s[ac]ss)$/i.test(path);
  return isTouched ? `${fingerprintOf(path)}.txt` : path;
}

/** The given files that students can get: by themselves, or packed into the program. */
export function givenAway(
  { published, program }: Publication,
  { live, provide, files }: Assignment,
  withheld: readonly string[],
): string[] {
  const packed = live === "program" && program ? [...readGiven([...provide, ...files]).keys()] : [];
  const names = [...packed, ...[...published.provide, ...published.files].map(({ path }) => path)];
  return [...new Set(names)].filter((name) => !name.endsWith("/") && !withheld.includes(name));
}

// What students get of one assignment. Nothing reaches `out` but through here.

import { dirname } from "node:path";
import { formatTranscript } from "../core/transcript/text.js";
import { isReadable } from "../judge/sample.js";
import { FLAGS, type Flags } from "../judge/text/flags.js";
import type { Files } from "../languages/machine/folder.js";
import { isWithin } from "../node/files.js";
import { fingerprintOf } from "../node/fingerprint.js";
import type { ProgramFile } from "../node/program.js";
import {
  PUBLISHED_VERSION,
  type Published,
  type PublishedFile,
  type PublishedSample,
} from "../web/course/published.js";
import { type Assignment, type Course, pathFrom, readGiven } from "./assignment.js";
import { solutionNames } from "./names.js";
import { publicSamples, type Survey } from "./survey.js";

export interface Publication {
  readonly published: Published;
  readonly program?: ProgramFile | undefined;
  /** The files that it names, by their paths in `out`. */
  readonly files: Files;
}

export const folderOf = (name: string): string => `assignments/${name}/`;

export const lettersOf = (flags: Flags): string =>
  Object.entries(FLAGS)
    .map(([flag, { letter }]) => (flags[flag as keyof Flags] ? letter : ""))
    .join("");

/**
 * Jekyll and MkDocs publish all that is in the folder of the pages and `out`. Jekyll leaves out names
 * that start with _. What else a site leaves out is not known here, so these are only warnings.
 */
export function exposedIn({ out, root }: Course, { pages, source, hidden }: Assignment): string[] {
  const site = dirname(out);
  const isCopied = (path: string): boolean =>
    isWithin(site, path) && !(isWithin(site, root) && /(?:^|\/)[_.]/.test(pathFrom(site, path)));
  const secrets = [source, hidden].flatMap((paths) => paths.find(isCopied) ?? []);
  return (pages.some((page) => isWithin(site, page)) ? secrets : []).map(
    (path) => `your site may publish ${path}, which lies among its pages; move it, or exclude it`,
  );
}

export function publicationOf(survey: Survey, program: ProgramFile | undefined): Publication {
  const { name, flags, selfCheck, language, provide, files: data } = survey.assignment;
  const files = new Map<string, Uint8Array>();
  const add = (path: string, bytes: Uint8Array): string => {
    const own = folderOf(name) + path;
    files.set(own, bytes);
    return own.split("/").map(encodeURIComponent).join("/");
  };
  const addAll = (folder: string, given: Files): PublishedFile[] =>
    [...given]
      .filter(([path]) => !path.endsWith("/"))
      .map(([path, bytes]) => ({ path, url: add(`${folder}/${untouched(path)}`, bytes) }));

  const samples = new Map<unknown, PublishedSample>();
  for (const { sample, title, block } of publicSamples(survey)) {
    const key = block ? `${block.key} ${block.from}` : sample;
    if (isReadable(sample) && !samples.has(key))
      samples.set(key, { name: title, transcript: formatTranscript(sample.transcript), block });
  }
  const published: Published = {
    version: PUBLISHED_VERSION,
    title: survey.title,
    flags: lettersOf(flags),
    selfCheck,
    language: language?.id,
    names: selfCheck === "source" ? solutionNames(survey.assignment) : undefined,
    program: program && add(program.name, program.bytes),
    samples: [...samples.values()],
    provide: addAll("provide", readGiven(provide)),
    files: addAll("files", selfCheck === "source" ? readGiven(data) : new Map()),
  };
  return { published, program, files };
}

/** A name that site generators copy as it is. They drop `__init__.py`, and make a page of `a.md`. */
function untouched(path: string): string {
  const isTouched = /(?:^|\/)[_.#~]|~$|\.(?:md|markdown|mdx|rst|html?|s[ac]ss)$/i.test(path);
  return isTouched ? `${fingerprintOf(path)}.txt` : path;
}

// A hidden group with a driver or data of its own is a variant of its assignment.

import { basename } from "node:path";
import { driverAmong } from "../languages/start.js";
import { builderOf } from "../languages/table.js";
import { readFile } from "../node/files.js";
import { type Assignment, type HiddenGroup, readGiven } from "./assignment.js";

export interface Variant extends Assignment {
  /** The provided file that is the program. A compiler finds its `main` without this. */
  readonly driver?: string | undefined;
}

/** The group that holds this file of a sample, if it brings files of its own. */
export function ownGroupOf({ groups }: Assignment, file: string): HiddenGroup | undefined {
  return groups.find(
    ({ samples, provide, files }) => (provide[0] || files[0]) && samples.includes(file),
  );
}

export function variantOf(assignment: Assignment, group: HiddenGroup): Variant {
  const { language, source } = assignment;
  const provide = [...assignment.provide, ...group.provide];
  const variant = {
    ...assignment,
    provide,
    files: [...assignment.files, ...group.files],
    groups: [],
  };
  if (!language?.programs) return variant;
  const isSource = (name: string): boolean => builderOf(name) === language;
  const code = new Map([
    ...source.map((path) => [basename(path), readFile(path)] as const),
    ...[...readGiven(provide)].filter(([name]) => isSource(name)),
  ]);
  const own = [...readGiven(group.provide).keys()].filter(isSource);
  return { ...variant, driver: driverAmong(own, code) };
}

// The names of a solution's files, by which the intake knows a student's.

import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { isDynamicPattern } from "tinyglobby";
import { chooseMain } from "../languages/start.js";
import { readFile } from "../node/files.js";
import { type Assignment, isFolder, pathFrom } from "./assignment.js";

/** Without `source`, the solution is the script that `run` names. */
function patternsOf({ sourcePatterns, run = [] }: Assignment): string[] {
  const patterns = sourcePatterns[0]
    ? sourcePatterns
    : run.filter((word) => /\.\w+$/.test(word)).slice(-1);
  return patterns.map((pattern) => posix.normalize(pattern.replaceAll("\\", "/")));
}

/** The folder that the solution lies in, from the course's. */
export function solutionFolder(assignment: Assignment): string {
  const [first = ""] = patternsOf(assignment);
  const parts = first.split("/");
  const wild = parts.findIndex((part) => isDynamicPattern(part));
  return parts.slice(0, isFolder(join(assignment.root, first)) ? undefined : wild).join("/");
}

/** From that folder, with the file to start first. Where the solution is absent, as the course file has them. */
export function solutionNames(assignment: Assignment): string[] {
  const { root, source, isUnordered, language } = assignment;
  const paths = source[0] ? source.map((path) => pathFrom(root, path)) : patternsOf(assignment);
  const names = paths.map((path) => {
    const name = posix.relative(solutionFolder(assignment), path);
    return name.startsWith("..") ? posix.basename(name) : name;
  });
  if (!isUnordered || !language?.programs || !source.every(existsSync)) return names;
  const files = new Map(source.map((path, index) => [names[index] ?? "", readFile(path)]));
  const chosen = chooseMain({ files, sources: names });
  return "main" in chosen ? [...new Set([chosen.main, ...names])] : names;
}

import { hasEnding } from "../table.js";
import { c } from "./language.js";

/** Whether this is the name of a C or C++ file to compile. */
export const isSource = (path: string): boolean => hasEnding(path, c.sources?.endings);

export const isHeader = (path: string): boolean => hasEnding(path, c.sources?.companions);

/** As for g++, all sources are C++ unless all end in ".c". */
export const isAllC = (sources: readonly string[]): boolean =>
  sources.every((path) => path.endsWith(".c"));

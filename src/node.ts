// The library as Node sees it: all of index.ts, and the check.

export { type CheckOptions, check } from "./check/check.js";
export type { Result } from "./check/result.js";
export * from "./index.js";

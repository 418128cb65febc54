import type { Verdict } from "../compare/compare.js";

/** What came of one sample. "error" means that it could not be checked. */
export interface Result {
  readonly file: string;
  readonly status: "passed" | "updated" | "failed" | "error";
  /** One sentence on what is wrong; empty if nothing is. */
  readonly message: string;
  readonly verdict?: Verdict;
  /** What the user should know besides, whatever the status. */
  readonly warnings?: readonly string[];
}

export type Reporter = (results: readonly Result[], options: { color: boolean }) => string;

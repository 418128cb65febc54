import { changedSince } from "../../node/native/changes.js";
import { USE_FILES } from "./targets/advice.js";
import type { TargetOptions } from "./targets/table.js";

/** What a command that ran in the user's own folder has changed there, as a sentence. */
export function changedFiles({ files }: TargetOptions, since: number): string | undefined {
  const changed = files === undefined && changedSince(".", since);
  return changed ? `${changed} changed while the program ran; ${USE_FILES}` : undefined;
}

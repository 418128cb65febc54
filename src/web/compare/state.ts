// What the student has chosen and brought. It lives in the tab's history, so Reload and Back keep it.

import { MB } from "../../core/text/limits.js";
import { isSame } from "../../judge/intake.js";
import type { Outcome, SavedOutput } from "../../judge/outcome.js";
import type { Sample } from "../../judge/sample.js";
import { FLAGS, type Flags } from "../../judge/text/flags.js";
import type { Files } from "../../languages/machine/folder.js";
import type { Task } from "./task.js";
import type { OpenedSubmission } from "./workshop.js";

/** What has come of a student's files so far, as plain data. */
export interface Checked extends Partial<Pick<OpenedSubmission, "program" | "choice">> {
  /** The student's files as they were checked. */
  readonly files: Files;
  /** Why the samples were not run. */
  readonly error?: string;
  /** The compiler's errors or warnings. */
  readonly messages?: string;
  readonly runs: readonly { readonly sample: Sample; readonly outcome: Outcome }[];
  readonly beyond?: Beyond;
}

/** What came of the runs beyond the samples. */
export interface Beyond {
  readonly tried: number;
  readonly differing?: { readonly sample: Sample; readonly outcome: Outcome };
}

interface State {
  /** The letters of the flags that are set. */
  readonly letters?: string;
  /** Transcripts from the student's own disk. */
  readonly opened: readonly Sample[];
  /** The sample that the paste is compared with. */
  readonly chosen: number;
  readonly paste?: SavedOutput | undefined;
  /** As they are on the student's disk. */
  readonly files: Files;
  /** The files that were changed in the editor, and have not been downloaded since. */
  readonly edits: Files;
  /** The sources that came last. */
  readonly newest: readonly string[];
  /** A reload shows this again, and runs nothing. */
  readonly checked?: Checked | undefined;
}

/** Changes with the shape of State, since a tab can outlive a release. */
const VERSION = 4;
/** Firefox keeps 16 MB for a page. More than this comes only from files, which are still on disk. */
const MAX_KEPT = 4 * MB;

export let state: State = {
  opened: [],
  chosen: 0,
  files: new Map(),
  edits: new Map(),
  newest: [],
  ...(history.state?.version === VERSION && history.state),
};

/** Without `save`, for each key in the editor: Safari allows only 100 saves in 30 seconds. */
export function change(changes: Partial<State>, { save = true } = {}): void {
  state = { ...state, ...changes };
  if (!save) return;
  const { paste, files } = state;
  const size = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  const kept = {
    ...state,
    ...((paste?.text.length ?? 0) > MAX_KEPT && { paste: undefined }),
    ...(size > MAX_KEPT && { files: state.edits, checked: undefined }),
  };
  try {
    history.replaceState({ ...kept, version: VERSION }, "");
  } catch {
    // It is more than this browser keeps. The page works all the same.
  }
}

/** The student's files, with their edits. */
export function ownFiles(): Files {
  return new Map([...state.files, ...state.edits]);
}

/** Whether the files have changed since they were checked, so that no verdict holds for them. */
export function isOutdated(): boolean {
  const { checked } = state;
  return (
    !!checked && [...ownFiles()].some(([name, bytes]) => !isSame(bytes, checked.files.get(name)))
  );
}

/** The flags that are ticked, and what the course leaves free besides. */
export function chosenFlags({ assignment }: Task): Flags {
  const ticked = Object.entries(FLAGS).map(([name, { letter }]) => [
    name,
    !!state.letters?.includes(letter),
  ]);
  return { ...assignment?.free, ...Object.fromEntries(ticked) };
}

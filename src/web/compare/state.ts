// What the student has chosen and brought. It lives in the tab's history, so Reload and Back keep it.

import type { Sample } from "../../judge/sample.js";
import { FLAGS, type Flags } from "../../judge/verdict/flags.js";
import type { Outcome } from "../../judge/verdict/outcome.js";

/** What came of a student's files so far, as plain data. */
export interface Checked {
  readonly names: readonly string[];
  /** The data files that were picked without a source, so that the last one ran again. */
  readonly added?: readonly string[];
  readonly error?: string;
  /** The compiler's messages. */
  readonly remarks?: string;
  /** The program as one file, for playing it. */
  readonly program?: { name: string; bytes: Uint8Array<ArrayBuffer> };
  readonly runs: readonly { sample: Sample; outcome: Outcome }[];
}

interface State {
  /** The letters of the flags that are set. */
  readonly letters: string;
  /** Transcripts from the student's own disk. */
  readonly opened: readonly Sample[];
  /** The sample that the paste is compared with. */
  readonly chosen: number;
  readonly output?: string | undefined;
  /** The results only: a source runs when it is picked, and at no other time. */
  readonly checked?: Checked | undefined;
}

/** Characters of output. More comes only from a file, which is still on the disk. */
const MAX_KEPT = 4_000_000;

const letters = new URLSearchParams(location.search).get("flags") ?? "";

export let state: State = { letters, opened: [], chosen: 0, ...history.state };

export function change(changes: Partial<State>): void {
  state = { ...state, ...changes };
  try {
    const isHuge = (state.output?.length ?? 0) > MAX_KEPT;
    history.replaceState(isHuge ? { ...state, output: undefined } : state, "");
  } catch {
    // It is more than this browser keeps. The page works all the same.
  }
}

export function chosenFlags(): Flags {
  const entries = Object.entries(FLAGS);
  return Object.fromEntries(
    entries.map(([name, { letter }]) => [name, state.letters.includes(letter)]),
  );
}

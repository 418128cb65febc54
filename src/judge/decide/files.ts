// The files that a sample shows, each as a run of its own that prints the file.

import { formatTranscript } from "../../core/transcript/text.js";
import type { ShownFile, Transcript } from "../../core/transcript/transcript.js";
import { contentLeft, type Outcome, textOutcome } from "../outcome.js";

export interface FileRun {
  readonly name: string;
  readonly sample: Transcript;
  /** Undefined if the run left no such file. */
  readonly outcome: Outcome | undefined;
}

export function fileRunOf({ name, output, holes }: ShownFile, run: Outcome): FileRun {
  const content = contentLeft(run, name);
  return {
    name,
    sample: { turns: [], output, ending: 0, ...(holes && { holes }) },
    outcome: content === undefined ? undefined : textOutcome(content, "stdout", 0),
  };
}

/** The line of the sample's text that names this file. */
export function lineOfFile(sample: Transcript, name: string): number {
  const { files = [] } = sample;
  const before = files.slice(
    0,
    files.findIndex((file) => file.name === name),
  );
  return formatTranscript({ ...sample, files: before }).split("\n").length;
}

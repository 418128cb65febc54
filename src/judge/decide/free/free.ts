// What a course leaves free. The run is rewritten to follow the sample there, and then compared as ever.

import { stdoutOf, type Transcript } from "../../../core/transcript/transcript.js";
import { mediumOf, type Outcome } from "../../outcome.js";
import type { Flags } from "../../text/flags.js";
import { expectedLines, joinLines } from "../../text/lines.js";
import { edited } from "./edits.js";
import { numberEdits } from "./numbers.js";
import { promptEdits } from "./prompts.js";

/** A shell or a box tells of a crash by 128 plus the signal's number. */
const FIRST_SIGNAL_CODE = 129;
const LAST_SIGNAL_CODE = 159;

export const showsTurns = ({ seen, hasTurns }: Outcome): boolean => seen === "turns" || !!hasTurns;

/** The outcome, with the sample's prompts, numbers and exit code wherever its own will do. */
export function withFreeParts(sample: Transcript, given: Outcome, flags: Flags): Outcome {
  let outcome = given;
  if (showsTurns(outcome))
    outcome = edited(outcome, promptEdits(sample, outcome.transcript, flags));
  if (flags.tolerance !== undefined) {
    const medium = mediumOf(outcome);
    const printed = stdoutOf(outcome.transcript);
    const expected = joinLines(expectedLines(sample, medium), medium);
    outcome = edited(outcome, numberEdits(expected, printed, flags.tolerance));
  }
  return flags.ignoreExitCode && sample.ending !== "wait" && hasEndedItself(outcome)
    ? { ...outcome, transcript: { ...outcome.transcript, ending: sample.ending } }
    : outcome;
}

function hasEndedItself({ transcript: { ending }, uncaught, failure }: Outcome): boolean {
  if (ending === "wait" || uncaught || failure) return false;
  return ending < FIRST_SIGNAL_CODE || ending > LAST_SIGNAL_CODE;
}

import { plainText } from "../../core/text/controls.js";
import { isEchoed, screenOf, stdoutOf, type Transcript } from "../../core/transcript/transcript.js";
import { lineKey, squeeze } from "../verdict/flags.js";

/** The first inputs, and the start of a paste, tell as much as all would. */
const MAX_INPUTS = 100;
const MAX_TEXT = 200_000;
const MAX_NEAR = 1000;
/** So many characters on either side of an input tell its place. */
const CONTEXT = 3;

/** Whether a paste has the sample's typed lines in it, as a screen has. Undefined if nothing tells. */
export function showsTyping(transcript: Transcript, paste: string): boolean | undefined {
  const flatten = (text: string): string =>
    lineKey(`\n${plainText(text.slice(0, MAX_TEXT))}\n`.replaceAll("\u00a0", " "), {
      ignoreAllSpace: true,
      ignoreCase: true,
    }).replace(/\n+/g, "\n");
  const [text = "", stdout = "", screen = ""] = [
    paste,
    stdoutOf(transcript),
    screenOf(transcript),
  ].map(flatten);
  const inputs = transcript.turns.slice(0, MAX_INPUTS).flatMap((turn, index) => {
    const typed = isEchoed(turn) && squeeze(flatten(turn.input));
    const next = transcript.turns[index + 1] ?? transcript;
    const before = squeeze(flatten(turn.output.slice(-MAX_NEAR))).slice(-CONTEXT);
    return typed
      ? { before, typed, after: squeeze(flatten(next.output.slice(0, MAX_NEAR))).slice(0, CONTEXT) }
      : [];
  });

  const isTyped = (sign: string): boolean => text.includes(sign) && !stdout.includes(sign);
  const isAtPrompt = inputs.some(
    ({ before, typed }) => before && ["", "\n"].some((gap) => isTyped(`${before}${gap}${typed}\n`)),
  );
  if (isAtPrompt) return true;
  const [bareText, bareScreen] = [squeeze(text), squeeze(screen)];
  const isLeftOut = inputs.some(
    ({ before, after }) =>
      bareText.includes(before + after) && !bareScreen.includes(before + after),
  );
  if (isLeftOut) return false;
  // The prompts are worded otherwise, or there are none.
  const found = inputs.filter(({ before, typed }) => isTyped(`${before ? "" : "\n"}${typed}\n`));
  return found.length > inputs.length / 2 ? true : undefined;
}

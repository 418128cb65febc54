import { CLEAR, inert, withoutControls } from "../../../core/text/controls.js";
import { commandLineOf, isEchoed, type Transcript } from "../../../core/transcript/transcript.js";
import { create } from "../../dom.js";
import type { Frame } from "./frame.js";

const HINT = "Click a typed line to change it";
/** Tab visits only so many typed lines; the controls reach the rest. */
const MAX_TAB_STOPS = 50;

/** Writes the whole run, with a rule where the screen was cleared. Typed lines may be buttons. */
export function drawText(frame: Frame, transcript: Transcript, plain = withoutControls): void {
  const [place, hint] = [frame.text, frame.find(".hint")];
  const print = (output: string): void => {
    output.split(CLEAR).forEach((screen, index) => {
      if (index > 0) place.append(create("hr"));
      place.append(plain(screen));
    });
  };
  place.replaceChildren(commandLineOf(transcript));
  transcript.turns.forEach((turn, stop) => {
    print(turn.output);
    if (!isEchoed(turn)) return;
    const typed = create("b", {}, inert(turn.input));
    if (frame.host.program) {
      Object.assign(typed, { role: "button", title: HINT });
      hint.textContent = HINT;
      if (stop < MAX_TAB_STOPS) typed.tabIndex = 0;
      Object.assign(typed.dataset, { do: "takeOver", stop });
    }
    place.append(typed, "\n");
  });
  print(transcript.output);
}

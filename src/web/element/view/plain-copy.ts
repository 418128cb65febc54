// The terminal holds only its visible rows, and a page's selection passes over it. So for a printer,
// and for a selection that takes in the whole element, the run is written out as plain text.

import { plainText } from "../../../core/text/controls.js";
import { commandLineOf, screenOf } from "../../../core/transcript/transcript.js";
import type { PlayerState } from "../../../player/state.js";
import { create } from "../../dom.js";
import type { Frame } from "../loader/frame.js";

export function offerPlainCopy(frame: Frame, state: () => PlayerState, signal: AbortSignal): void {
  const copy = create("pre", { className: "plain", ariaHidden: "true" });
  const show = (text: string): void => {
    if (text !== copy.textContent) copy.textContent = text;
    frame.root.classList.toggle("has-plain", !!text);
  };
  /** Empty where the screen shows the sample, which has its static text. */
  const runText = (): string => {
    const { recording, isAway } = state();
    if (!recording || (!isAway && frame.text.hasChildNodes())) return "";
    return commandLineOf(recording.transcript) + plainText(screenOf(recording.transcript));
  };
  const followSelection = (): void => {
    const isSelected = frame.terminal && !frame.focused && getSelection()?.containsNode(frame.host);
    show(isSelected ? runText() || frame.text.textContent : "");
  };
  frame.find(".screen").after(copy);
  addEventListener("beforeprint", () => show(runText()), { signal });
  addEventListener("afterprint", followSelection, { signal });
  document.addEventListener("selectionchange", followSelection, { signal });
}

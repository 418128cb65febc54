// The sample before there is a terminal: read from the element, and drawn as text.

import { CLEAR, inert, plainText } from "../../../core/text/controls.js";
import {
  commandLineOf,
  filesTextOf,
  isEchoed,
  type Transcript,
} from "../../../core/transcript/transcript.js";
import { create } from "../../dom.js";
import type { Frame } from "./frame.js";

export const HINT = "Click a typed line to change it";
/** Tab visits only so many typed lines; the controls reach the rest. */
const MAX_TAB_STOPS = 50;
/** More marks than this would run together on the slider. */
const MAX_MARKS = 200;

/** The transcript text in the element's `<pre>`, as transcript/html.ts writes it. */
export function inlineText(host: Element): string | undefined {
  const pre = host.querySelector("pre");
  return pre ? spell(pre) : undefined;
}

function spell(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof HTMLElement) || node.localName === "button") return "";
  const { as, input } = node.dataset;
  const text = as ?? (node.localName === "br" ? "\n" : Array.from(node.childNodes, spell).join(""));
  return input === undefined ? text : `[[${text}]]`;
}

/** Has a rule where the screen was cleared, and the last state of a line that was written over. */
function drawOutput(output: string): Node[] {
  return output.split(CLEAR).flatMap((screen, index) => {
    const text = create("span", {}, plainText(screen));
    return index > 0 ? [create("hr"), text] : text;
  });
}

/** Writes the whole run. Typed lines may be buttons. */
export function drawText(frame: Frame, transcript: Transcript): void {
  const [place, hint] = [frame.text, frame.find(".hint")];
  const print = (output: string): void => {
    for (const node of drawOutput(output)) place.append(node);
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
      typed.dataset.stop = String(stop);
    }
    place.append(typed, "\n");
  });
  print(transcript.output + filesTextOf(transcript));
}

/** Puts a mark on the slider for each prompt, or for some if there are very many. */
export function markStops(frame: Frame, stops: readonly number[]): void {
  const every = Math.ceil(stops.length / MAX_MARKS);
  const marks = stops.slice(0, -1).filter((_, index) => index % every === 0);
  const options = marks.map((time) => new Option("", String(time)));
  frame.box.querySelector("datalist")?.remove();
  frame.box.append(create("datalist", { id: "marks" }, ...options));
  frame.find(".track input").setAttribute("list", "marks");
}

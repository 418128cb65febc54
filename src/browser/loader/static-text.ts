import { inert, plainText } from "../../text/controls.js";
import { SCROLLBACK } from "../../text/limits.js";
import type { Transcript } from "../../transcript/transcript.js";
import { create } from "../dom.js";

/** Longer text scrolls within the element, so that it does not take over the page. */
const LONG = 200;
const MAX_CHARACTERS = 500_000;

/** Writes the static text. Unless it must be `whole`, it stops where the scrollback would. */
export function drawText(place: HTMLElement, transcript: Transcript, whole: boolean): void {
  const text = document.createDocumentFragment();
  const maxLines = whole ? Infinity : SCROLLBACK;
  let room = whole ? Infinity : MAX_CHARACTERS;
  let count = 0;
  for (const { output, input } of [...transcript.turns, { ...transcript, input: null }]) {
    const lines = plainText(output.slice(0, room)).split("\n");
    text.append(lines.slice(0, maxLines - count).join("\n"));
    count += lines.length;
    room -= output.length;
    if (count > maxLines || room < 0) {
      text.append("\n… (play or seek to see the rest)");
      break;
    }
    if (input !== null) text.append(create("b", {}, inert(input)), "\n");
  }
  place.replaceChildren(text);
  place.classList.toggle("long", count > LONG);
}

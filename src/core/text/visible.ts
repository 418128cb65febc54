import { inert } from "./controls.js";
import { STRAY_BYTE } from "./output.js";

const UNSEEN = /(?! )[\x7f-\x9f\p{Cf}\p{Cs}\p{Z}]/gu;
/** Joins emoji, and shows as part of them. */
const JOINER = "\u200d";

function hexOf(character: string): string {
  return (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
}

/** Text in which every character can be seen and none is a command; spaces too, if asked. */
export function visible(text: string, spaces = false): string {
  const named = text.replace(UNSEEN, (character, index: number) => {
    if (STRAY_BYTE.test(character)) return `<0x${hexOf(character).slice(2)}>`;
    if (character === JOINER && /\p{So}/u.test(text.slice(index + 1, index + 3))) return character;
    return `<U+${hexOf(character)}>`;
  });
  const shown = inert(named.replaceAll("\t", "→").replaceAll("\n", "↵"));
  return spaces ? shown.replace(/ +/g, (run) => "·".repeat(run.length)) : shown;
}

/** Text to cite within a sentence. */
export function quote(text: string, maxLength = 60): string {
  const kept = text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, "");
  return `"${visible(kept)}${kept.length < text.length ? "…" : ""}"`;
}

import { withStrayBytes } from "../../core/text/output.js";

/** The start of a character of UTF-8, whose rest may come with the next write. */
const UNFINISHED = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/** Gives the text of each write; called with none, what it has held back. */
export type Decoder = (bytes?: Uint8Array) => string;

/** Keeps each byte that is not UTF-8 apart from all others, as for a native command. */
export function exactDecoder(): Decoder {
  let held: Uint8Array = new Uint8Array();
  return (fresh) => {
    const bytes = held.length > 0 || !fresh ? Uint8Array.from([...held, ...(fresh ?? [])]) : fresh;
    const isOpen = (fresh?.at(-1) ?? 0) >= 0x80;
    const tail = isOpen && UNFINISHED.exec(String.fromCharCode(...bytes.subarray(-3)));
    const end = bytes.length - (tail ? tail[0].length : 0);
    held = bytes.slice(end);
    return withStrayBytes(bytes.subarray(0, end));
  };
}

// A command's bytes as the text of a transcript.

import { withStrayBytes } from "../text/output.js";

/** An unfinished character, or a CR whose LF may follow. */
const UNFINISHED = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2}|\r)$/;

/** Gives the text of each chunk, with LF for CRLF; called with none, what it has held back. */
export function outputDecoder(): (chunk?: Buffer) => string {
  let held = Buffer.alloc(0);
  return (chunk) => {
    const bytes = Buffer.concat(chunk ? [held, chunk] : [held]);
    const tail = chunk && UNFINISHED.exec(bytes.subarray(-3).toString("latin1"));
    const end = bytes.length - (tail?.[0].length ?? 0);
    held = bytes.subarray(end);
    return withStrayBytes(bytes.subarray(0, end)).replaceAll("\r\n", "\n");
  };
}

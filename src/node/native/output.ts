// A command's bytes as the text of a transcript.

import { widthOf } from "../../core/text/width.js";
import { type Decoder, exactDecoder } from "../../languages/machine/decoder.js";

/** Gives the text of each chunk, with LF for CRLF; called with none, what it has held back. */
export function outputDecoder(): Decoder {
  const decode = exactDecoder();
  let held = "";
  return (chunk) => {
    const text = held + decode(chunk);
    held = chunk && text.endsWith("\r") ? "\r" : "";
    return text.slice(0, text.length - held.length).replaceAll("\r\n", "\n");
  };
}

/** Readline's switch for pasting, Node's going to a column, its clearing what follows, or the rest. */
const PIECE = /\x1b\[\?2004(?:h|l\r?)|\x1b\[(\d+)G|\x1b\[0J|\x1b?[^\x1b]*/g;

/** Gives each piece of a terminal's output without the commands that change nothing on it. */
export function terminalTidier(): (text: string) => string {
  /** The line so far, while it is plain text with the cursor at its end. */
  let line: string | undefined = "";
  return (text) =>
    text.replace(PIECE, (piece, column: string | undefined) => {
      const isAtEnd =
        line !== undefined && (column ? widthOf(line) === Number(column) - 1 : piece === "\x1b[0J");
      if (isAtEnd || piece.startsWith("\x1b[?2004")) return "";
      const rest = piece.slice(piece.lastIndexOf("\n") + 1);
      const before = piece.includes("\n") ? "" : line;
      line = before === undefined || /[\0-\x1f]/.test(rest) ? undefined : before + rest;
      return piece;
    });
}

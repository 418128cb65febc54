// What a program printed need not be valid text, and a stray byte in it is a mistake to point at.

import { decodeText, encodingOf } from "./decode.js";

/** A byte that is not UTF-8 stands in text as U+DC00 plus its value, so that no two are alike. */
export const STRAY_BYTE = /[\udc80-\udcff]/u;
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
/** A file with more NULs than this share of its start is a program, a picture or UTF-16. */
const MAX_NULS = 0.1;
const KEEP_ALL = { fatal: false, ignoreBOM: true };

/** UTF-8 as text, in which each other byte is a STRAY_BYTE. */
export function withStrayBytes(bytes: Uint8Array): string {
  const decoder = new TextDecoder("utf-8", KEEP_ALL);
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd")) return text;
  const oneForEachByte = new TextDecoder("utf-16le").decode(
    new Uint8Array(new Uint16Array(bytes).buffer),
  );
  return oneForEachByte.replace(SEQUENCE, (sequence) => {
    const codes = Array.from(sequence, (byte) => byte.charCodeAt(0));
    const character = codes.length > 1 ? decoder.decode(Uint8Array.from(codes)) : "";
    return [...character].length === 1
      ? character
      : String.fromCharCode(...codes.map((code) => 0xdc00 + code));
  });
}

/** A file of saved output as text. Refuses only what is no text at all. */
export function decodeOutput(bytes: Uint8Array): string {
  const start = bytes.subarray(0, 1000);
  const isBinary = start.filter((byte) => byte === 0).length > start.length * MAX_NULS;
  return isBinary || encodingOf(bytes) !== "utf-8" ? decodeText(bytes) : withStrayBytes(bytes);
}

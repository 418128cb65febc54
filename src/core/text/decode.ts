/** The encoding that a byte-order mark names; UTF-8 without one. */
export function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Files that people hand over in place of text, by their first bytes. */
const SIGNATURES: readonly [start: RegExp, kind: string][] = [
  [/^%PDF-/, "a PDF"],
  [/^(\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|\0\0\0.ftyp)/s, "a picture"],
  [/^(PK\x03\x04|\xd0\xcf\x11\xe0)/, "a Word document or a zip file"],
];

/** A saved file as text. Refuses what it could only misread. */
export function decodeText(bytes: Uint8Array): string {
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Invalid bytes and NULs have the same remedy.
  }
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  const [, kind] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
  if (kind) throw new Error(`${kind}, not text; copy its text into a text file`);
  throw new Error("not UTF-8 text (nor UTF-16 with a byte-order mark); save it as UTF-8");
}

/** Drops a byte-order mark and turns CRLF, or CR in a file with no LF at all, into LF. */
export function normalizeText(text: string): string {
  return text.replace(/^\ufeff/, "").replace(text.includes("\n") ? /\r\n/g : /\r/g, "\n");
}

/** What ends a line of input. A terminal takes a lone CR for Enter too. */
export const LINE_END = /\r\n?|\n/;

/** The lines of a text, without their endings; the last needs none. */
export function linesOf(text: string): string[] {
  const lines = normalizeText(text).split(LINE_END);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

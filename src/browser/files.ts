import { decodeText } from "../text/decode.js";
import { naming } from "../text/errors.js";
import { checkFileSize } from "../text/limits.js";
import { parseRecording, type Recording } from "../transcript/recording.js";
import { download } from "./download.js";

/** Errors name the file, the line and the cause. */
export function fetchRecording(src: string): Promise<Recording> {
  return naming(src, async () => {
    const text = decodeText(await download(src));
    // Some hosts answer any unknown path with their home page.
    if (/^\s*<(!doctype )?html/i.test(text)) throw new Error("a web page, not a transcript");
    return parseRecording(text);
  });
}

/** Reads a file that was picked or dropped, and hands it to `parse`. Errors name the file. */
export function readFile<T>(file: File, parse: (text: string) => T): Promise<T> {
  return naming(file.name, async () => {
    checkFileSize(file.size);
    return parse(decodeText(new Uint8Array(await file.arrayBuffer())));
  });
}

import { parseRecording } from "../core/transcript/recording.js";
import type { Sample, Unreadable } from "../judge/sample.js";
import { readText, withFile } from "../node/files.js";
import { isBareTranscript, isPage } from "./pages/names.js";

/**
 * A transcript's one sample, or all of a page's. URLs that start with / are looked for in `root`.
 * Throws an error that names the file, the line and the cause.
 */
export async function samplesIn(file: string, root?: string): Promise<(Sample | Unreadable)[]> {
  const text = readText(file, (text) => text);
  if (isPage(file, text) && !isBareTranscript(text))
    return (await import("./elements.js")).pageSamples(file, text, root);
  const page = isPage(file, text) && { page: { file, line: 1 } };
  return [{ file, name: file, ...page, ...withFile(file, () => parseRecording(text)) }];
}

import { messageOf } from "../core/text/errors.js";
import type { Unreadable } from "../judge/sample.js";
import { readText } from "../node/files.js";
import { fileSample } from "./file.js";
import type { StoredSample } from "./home.js";
import { isBareTranscript, isPage } from "./pages/names.js";

/**
 * Each transcript's one sample, and each page's elements, in order. A file that cannot be read gives
 * an Unreadable. URLs that start with / are looked for in `root`.
 */
export async function readSamples(
  files: readonly string[],
  root?: string,
): Promise<(StoredSample | Unreadable)[]> {
  const read = (file: string): Promise<(StoredSample | Unreadable)[]> =>
    samplesIn(file, root).catch((error) => [{ file, name: file, error: messageOf(error) }]);
  return (await Promise.all(files.map(read))).flat();
}

async function samplesIn(file: string, root?: string): Promise<(StoredSample | Unreadable)[]> {
  const text = readText(file, (text) => text);
  if (!isPage(file, text)) return [fileSample(file, text)];
  if (isBareTranscript(text)) return [{ ...fileSample(file, text), page: { file, line: 1 } }];
  return (await import("./elements.js")).pageSamples(file, text, root);
}

import { readText } from "../node/files.js";
import { FORMATS, type Format } from "../transcript/formats.js";
import { parseRecording } from "../transcript/recording.js";
import { warn } from "./warn.js";

export function convert(file: string, { to, program }: { to: string; program?: string }): void {
  if (!Object.hasOwn(FORMATS, to)) {
    throw new Error(`--to ${to}: no such format; use ${Object.keys(FORMATS).join(", ")}`);
  }
  const recording = readText(file, parseRecording);
  if (recording.cast?.notice) warn(`${file}: ${recording.cast.notice}`);
  process.stdout.write(FORMATS[to as Format](recording, program));
}

import { FORMATS, type Format } from "../transcript/formats.js";
import { readRecording } from "./recordings.js";

export function convert(file: string, { to, program }: { to: string; program?: string }): void {
  if (!Object.hasOwn(FORMATS, to)) {
    throw new Error(`--to ${to}: no such format; use ${Object.keys(FORMATS).join(", ")}`);
  }
  process.stdout.write(FORMATS[to as Format](readRecording(file), program));
}

// A sample that is a file of its own: a transcript or an asciicast.

import { parseRecording, type Recording } from "../core/transcript/recording.js";
import { castOfTranscript, formatCast } from "../core/transcript/to-cast.js";
import type { Transcript } from "../core/transcript/transcript.js";
import { withFile } from "../node/files.js";
import type { Home, StoredSample } from "./home.js";
import { markedText, requireReplaceable } from "./replaceable.js";

/** Throws an error that names the file, the line and the cause. */
export function fileSample(file: string, text: string): StoredSample {
  const recording = withFile(file, () => parseRecording(text));
  const home: Home = {
    file,
    text,
    start: 0,
    requireWritable: () => requireReplaceable(file),
    rewrite([run = recording.transcript]) {
      const now = recording.cast ? castText(run, recording.cast) : markedText(run);
      return {
        range: [0, text.length],
        text: text.includes("\r\n") ? now.replaceAll("\n", "\r\n") : now,
      };
    },
  };
  return { file, name: file, ...recording, slots: [{ home, index: 0 }] };
}

/** A cast keeps its version, and what its header says beside the run, such as a title. */
function castText(transcript: Transcript, old: NonNullable<Recording["cast"]>): string {
  const cast = castOfTranscript(transcript);
  const header = { ...cast.header, ...old.header, sample_run: cast.header.sample_run };
  return formatCast({ ...cast, header }, old.header.term ? 3 : 2);
}

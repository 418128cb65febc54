import { foreignCast, parseRecording } from "../../../core/transcript/recording.js";
import { pacingOf } from "../../../player/pacing.js";
import type { LoadPart, ShownSample } from "../loader/contract.js";

/** Moves the cursor, so that only a terminal can tell what the screen holds. */
const ROAMING = /\x1b\[[\d;]*[A-Hdf]/;

export async function sampleOfCast(file: string, load: LoadPart): Promise<ShownSample> {
  const recording = parseRecording(file);
  const cast = foreignCast(recording);
  const roams = cast?.events.some(([, code, data]) => code === "o" && ROAMING.test(data));
  const output = cast && roams && (await (await load("terminal")).drawnText(cast));
  const text = output ? { turns: [], output, ending: 0 } : recording.transcript;
  return { phase: "static", recording, text, stops: pacingOf(recording).stops, time: 0 };
}

// A sample that is a file: the element's `src`, or one that the visitor opens.

import { SCROLLBACK } from "../../../core/text/limits.js";
import { isCast } from "../../../core/transcript/cast.js";
import { foreignCast, type Recording } from "../../../core/transcript/recording.js";
import { parseText } from "../../../core/transcript/text.js";
import { prefixOf, screenOf, type Transcript } from "../../../core/transcript/transcript.js";
import type { Status } from "../../../player/state.js";
import { stopsOf } from "../../../player/stops.js";
import { fetchFile, readFile } from "../../files.js";
import type { LoadPart, ShownSample } from "../loader/contract.js";
import type { Frame } from "../loader/frame.js";
import { drawText, markStops } from "../loader/static-text.js";
import { landSoon } from "./landing.js";

export { applyRowsUnseen } from "./late-rows.js";
export { missingModule } from "./missing-module.js";

/** A longer text scrolls within the element, so that it does not take over the page. */
const LONG = 200;
/** Laying out more text than this would freeze the page for seconds. */
const MAX_CHARACTERS = 500_000;

const SOURCE_CODE = /\.(c|cc|cpp|cxx|h|hpp|cs|go|java|m?js|py|rb|rs|ts)$/i;
/** No transcript starts so: its writer escapes that brace. */
const JSON_OBJECT = /^\s*\{\s*"/;

export function errorIn(text: string): unknown {
  try {
    parseText(text);
  } catch (error) {
    return error;
  }
}

export async function fetchSample(
  frame: Frame,
  load: LoadPart,
  response: Promise<Response>,
): Promise<Status> {
  const { host, text: place } = frame;
  const sample = await fetchFile(host.src, (text) => parse(host.src, text, load), response);
  const rows = foreignCast(sample.recording)?.rows;
  const isLong = screenOf(sample.text).split("\n", LONG + 1).length > LONG;
  if (rows || isLong) place.style.height = `calc(var(--rows, ${rows ?? 24}) * var(--row))`;
  const notice = sample.recording.cast?.notice;
  if (notice) frame.say(`${host.src}: ${notice}`);
  markStops(frame, sample.stops);
  landSoon();
  drawText(frame, abridged(sample.text));
  return sample;
}

export async function openSample(file: File, load: LoadPart): Promise<Recording> {
  return (await readFile(file, (text) => parse(file.name, text, load))).recording;
}

/** Any text would pass for a run without input, so what is plainly something else is refused. */
async function parse(name: string, text: string, load: LoadPart): Promise<ShownSample> {
  if (isCast(text)) return (await load("cast")).sampleOfCast(text, load);
  if (SOURCE_CODE.test(name)) throw new Error("source code, not a transcript of a run");
  if (/\.json$/i.test(name) || JSON_OBJECT.test(text)) throw new Error("JSON, but no asciicast");
  if (/\.html?$/i.test(name)) throw new Error("a web page, not a transcript");
  return staticSample(parseText(text));
}

function staticSample(transcript: Transcript): ShownSample {
  const stops = stopsOf(transcript);
  return { phase: "static", recording: { transcript }, text: transcript, stops, time: 0 };
}

/** Ends where a terminal's scrollback would. */
function abridged(transcript: Transcript): Transcript {
  let [lines, characters] = [SCROLLBACK, MAX_CHARACTERS];
  for (const [index, { output }] of [...transcript.turns, transcript].entries()) {
    const kept = output.slice(0, characters).split("\n", Math.max(lines, 1));
    const text = kept.join("\n");
    if (text.length < output.length || lines <= 0) {
      return {
        ...prefixOf(transcript, index),
        output: `${text}\n… (play or seek to see the rest)`,
      };
    }
    lines -= kept.length;
    characters -= output.length;
  }
  return transcript;
}

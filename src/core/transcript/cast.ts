// Asciicast v1, v2 and v3 as one value, and its reader.

import { linesOf } from "../text/decode.js";
import { MAX_ROWS } from "../text/limits.js";
import type { Transcript, Turn } from "./transcript.js";

/** Seconds since the start; output, input, marker or resize; the data. */
export type CastEvent = readonly [time: number, code: "o" | "i" | "m" | "r", data: string];

export interface Cast {
  readonly cols: number;
  readonly rows: number;
  readonly events: readonly CastEvent[];
  readonly header: CastHeader;
  /** The exit code, where a v3 file gives one. */
  readonly exit?: number;
  /** Says what was lost from a file that is cut off. */
  readonly notice?: string;
}

/** The header fields that are used here; others are carried along. */
export interface CastHeader {
  readonly [field: string]: unknown;
  readonly term?: { readonly [field: string]: unknown };
  /** Marks a cast that was written from a transcript, and holds what events cannot. */
  readonly sample_run?: Partial<Pick<Transcript, "ending" | "seed" | "argv" | "files">> & {
    /** The text at the end of the output that shows `files`, and is no part of the run. */
    readonly shownFiles?: string;
    /** By the number of a turn, from 0; the last output comes after the last turn. */
    readonly extras?: Readonly<Record<number, Pick<Turn, "holes" | "pauses" | "hidden">>>;
  };
}

/** Wider than any screen. Each column costs the terminal memory in every row. */
const MAX_COLS = 1000;
/** Some thirty years, so a later time is a fault of the file. */
const MAX_SECONDS = 1e9;

export function isCast(text: string): boolean {
  return /^\s*\{\s*"/.test(text) && /"version"\s*:/.test(text);
}

export function isScreenSize(cols: unknown, rows: unknown): boolean {
  const within = (size: unknown, max: number): boolean =>
    Number.isInteger(size) && Number(size) > 0 && Number(size) <= max;
  return within(cols, MAX_COLS) && within(rows, MAX_ROWS);
}

/** All that the cast prints. */
export function outputOf({ events }: Cast): string {
  return events.map(([, code, data]) => (code === "o" ? data : "")).join("");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Throws an error that names the line and the cause. */
export function parseCast(text: string): Cast {
  const lines = linesOf(text.trimEnd());
  const first = lines.findIndex((line) => line.trim() !== "");
  let place = `line ${first + 1}`;
  const fail = (cause: string): never => {
    throw new Error(`${place}: ${cause}`);
  };
  const checkSize = (cols: unknown, rows: unknown): void => {
    if (isScreenSize(cols, rows)) return;
    fail(`terminal size ${cols}x${rows} is not within 1x1 to ${MAX_COLS}x${MAX_ROWS}`);
  };

  // A v1 file is one JSON value, on any number of lines.
  const json = parseJson(lines[first]?.trim() ?? "") ?? parseJson(text.trim());
  if (!json) fail("the asciicast's header is not valid JSON, or is cut off");
  const { version, width, height, stdout, ...header } = json as CastHeader;
  if (version !== 1 && version !== 2 && version !== 3) {
    fail(`asciicast version ${JSON.stringify(version)} is not 1, 2 or 3`);
  }
  const size = version === 3 ? [header.term?.cols, header.term?.rows] : [width, height];
  // That is what a recorder finds where there is no terminal, as in CI.
  const [cols, rows] = size[0] === 0 && size[1] === 0 ? [80, 24] : size;
  checkSize(cols, rows);

  const events: CastEvent[] = [];
  const extras: { exit?: number; notice?: string } = {};
  let clock = 0;
  const add = (event: unknown): void => {
    const [time, code, data] = Array.isArray(event) ? event : [];
    if (!Number.isFinite(time) || typeof code !== "string") fail("expected [time, code, data]");
    clock = Math.max(clock, version === 2 ? time : clock + time);
    if (clock > MAX_SECONDS) fail(`the time ${time} is too large`);
    if (code === "x" && Number.isInteger(Number(data))) extras.exit = Number(data);
    if (!/^[oimr]$/.test(code)) return;
    if (typeof data !== "string") fail("the event's data is not text");
    if (code === "r" && data === "0x0") return;
    if (code === "r") checkSize(...(data.split("x", 2).map(Number) as [number, number]));
    events.push([Math.round(clock * 1e6) / 1e6, code, data]);
  };

  if (version === 1) {
    if (!Array.isArray(stdout)) fail('a v1 asciicast needs a "stdout" list');
    (stdout as unknown[][]).forEach((frame, index) => {
      place = `frame ${index + 1}`;
      add([frame?.[0], "o", frame?.[1]]);
    });
  } else {
    for (let index = first + 1; index < lines.length; index++) {
      const line = lines[index]?.trim();
      if (!line || line.startsWith("#")) continue;
      place = `line ${index + 1}`;
      const event = parseJson(line);
      if (event !== undefined) add(event);
      else if (index < lines.length - 1 || !line.startsWith("[")) fail("not valid JSON");
      else extras.notice = `${place} is cut off, and was left out`;
    }
  }
  return { cols: Number(cols), rows: Number(rows), events, header, ...extras };
}

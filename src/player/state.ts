import type { Key } from "../stdio/editor.js";
import type { Input } from "../stdio/stdio.js";
import type { Recording } from "../transcript/recording.js";
import type { Screen } from "../tty/painter.js";

/**
 * What an element is doing. A sample that nobody has used yet is "static"; a replay is "paused"
 * or "playing"; a live program is "running", "waiting" for input, "ended" or "failed".
 */
export type Phase =
  "loading" | "static" | "paused" | "playing" | "running" | "waiting" | "ended" | "failed";

/** The part of a Player's state that is known before there is a Player. */
export interface Status {
  readonly phase: Phase;
  readonly recording?: Recording | undefined;
  /** Rising seconds: `stops[n]` is where `seek(n)` lands, and the last is the end. */
  readonly stops: readonly number[];
  readonly time: number;
  /** A program has the keys, rather than a recording. */
  readonly isLive?: boolean;
}

/** Something to say once: it is new whenever the object is. */
export interface Message {
  readonly text: string;
  readonly isError?: boolean;
}

export interface PlayerState extends Status {
  /** Without one, the static text shows. */
  readonly screen?: Screen | undefined;
  /** There is a sample, and something else is on screen. */
  readonly isAway?: boolean;
  /** How a live run ended, as a sentence. */
  readonly ending?: string | undefined;
  readonly notice?: Message | undefined;
  /** For a screen reader: the output that led up to the latest prompt. */
  readonly spoken?: Message | undefined;
}

export type Press = Key | "interrupt";

export type Command =
  /** Without a recording, "play" starts the program. */
  | { type: "play" | "pause" | "toggle" | "previous" | "next" | "takeOver" }
  /** The visitor's own run starts afresh; any other recording rewinds. */
  | { type: "restart" }
  /** To the sample's first prompt or, without a sample, a fresh run. */
  | { type: "reset" }
  | { type: "seek"; stop: number }
  | { type: "setTime"; time: number }
  /** Time has passed. A Player has no clock of its own. */
  | { type: "tick"; seconds: number }
  | { type: "start"; inputs: readonly Input[]; seed?: number | undefined }
  | { type: "press"; key: Press }
  | { type: "open"; name: string; recording: Recording };

import type { Failure } from "../core/run/failure.js";
import type { Key } from "../core/stdio/editor.js";
import type { Input, TouchedFile } from "../core/stdio/stdio.js";
import type { Recording } from "../core/transcript/recording.js";
import type { Screen } from "./tty/painter.js";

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
}

/** Something to say once: it is new whenever the object is. */
export interface Message {
  readonly text: string;
  readonly isError?: boolean;
}

export interface PlayerState extends Status {
  /** Rises whenever another run, replay or the static text comes on. */
  readonly serial?: number;
  /** Without one, the static text shows. */
  readonly screen?: Screen | undefined;
  /** A program has the keys, rather than a recording. */
  readonly isLive?: boolean;
  /** What is typed now is not echoed. */
  readonly isHidden?: boolean;
  /** The visitor has left a run of their own, which "resume" brings back. */
  readonly canResume?: boolean;
  /** What a live run is waiting for before it can start. */
  readonly loading?: string | undefined;
  readonly files?: readonly TouchedFile[];
  readonly failure?: Failure["kind"] | undefined;
  /** There is a sample, and something else is on screen. */
  readonly isAway?: boolean;
  /** How a live run ended, as a sentence. */
  readonly ending?: string | undefined;
  readonly notice?: Message | undefined;
  /** For a screen reader: the output that led up to the latest prompt. */
  readonly spoken?: Message | undefined;
}

/** All that decides how a run goes. */
export interface Start {
  readonly inputs: readonly Input[];
  readonly seed?: number | undefined;
  readonly argv?: string | undefined;
  /** For a check: no sleep takes any time. */
  readonly isUnpaced?: boolean | undefined;
}

export type Press = Key | "interrupt";

export type Command =
  /** Without a recording, "play" starts the program. */
  | { type: "play" | "pause" | "toggle" | "previous" | "next" }
  /** At the prompt with this many lines typed, or else at the point shown. */
  | { type: "takeOver"; stop?: number | undefined }
  /** Back to the static text, and back to the run that the visitor left. */
  | { type: "showText" | "resume" }
  /** The visitor's own run starts afresh; any other recording rewinds. */
  | { type: "restart" }
  /** To the sample's first prompt or, without a sample, a fresh run. */
  | { type: "reset" }
  | { type: "seek"; stop: number }
  | { type: "setTime"; time: number }
  /** Time has passed. A Player has no clock of its own. */
  | { type: "tick"; seconds: number }
  | ({ type: "start" } & Start)
  | { type: "press"; key: Press }
  | { type: "open"; name: string; recording: Recording };

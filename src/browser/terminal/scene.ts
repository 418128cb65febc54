import type { Recording } from "../../transcript/recording.js";
import type { Picture } from "../../tty/painter.js";
import type { Status } from "../element/frame.js";

/** What is on screen: a live run or a replay. */
export interface Scene {
  readonly recording: Recording;
  readonly picture: Picture;
  readonly status: Status & { readonly ending?: string };
  /** How many of the recording's turns are on screen. */
  readonly turnsShown: number;
  stop(): void;
}

/** Who shows a scene, and hears of its changes. */
export interface Audience {
  /** The picture has changed. */
  paint(): void;
  /** The same, but more may follow at once, so the next frame is soon enough. */
  paintSoon(): void;
  /** The status has changed. */
  report(): void;
  /** For a screen reader: output that is new. */
  announce(output: string): void;
}

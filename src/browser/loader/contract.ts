// What the loader knows of the code that it loads on demand.

import type { Pacing } from "../../player/pacing.js";
import type { Command, Status } from "../../player/state.js";
import type { BuiltIns } from "../../stdio/stdio.js";
import type { Recording } from "../../transcript/recording.js";
import type { Frame } from "./frame.js";

/** A Player and all that draws it. */
export interface LoadedView {
  readonly state: Status;
  /** For an action that moves to another screen, resolves once that is drawn. */
  dispatch(action: Command | { type: "menu" }): Promise<void>;
  screenText(): Promise<string>;
  shareUrl(): Promise<string>;
  dispose(): void;
}

/** The exports of each part, by its name. */
export interface PartExports {
  terminal: {
    View: new (frame: Frame, parts: Parts, status: Status, error: unknown) => LoadedView;
  };
  files: Pick<typeof import("../files.js"), "fetchFile" | "readFile">;
  cast: { parseRecording(text: string): Recording; pacingOf(recording: Recording): Pacing };
  game: { programs: BuiltIns };
  wasm: typeof import("../../wasi/module.js");
}

/** A script tag and a bundler each get the parts in a way of their own. */
export interface Parts {
  /** The URL that embed.html is relative to. */
  readonly home: string;
  load<Name extends keyof PartExports>(name: Name): Promise<PartExports[Name]>;
  worker(): Worker;
}

// What the loader knows of the code that it loads on demand.

import type { BuiltIns, Program } from "../../../core/stdio/stdio.js";
import type { Cast } from "../../../core/transcript/cast.js";
import type { Recording } from "../../../core/transcript/recording.js";
import type { Transcript } from "../../../core/transcript/transcript.js";
import type { Platform } from "../../../languages/language.js";
import type { Place, PlayerState, Start, Status } from "../../../player/state.js";
import type { Action, Frame } from "./frame.js";

/** A Player and all that draws it. */
export interface LoadedView {
  readonly frame: Frame;
  readonly parts: Parts;
  readonly sample: Recording | undefined;
  readonly state: PlayerState;
  readonly place: Place;
  /** For an action that moves to another screen, resolves once that is drawn. */
  dispatch(action: Action): Promise<void>;
  reproduce(): Promise<Start & { seen: Transcript }>;
  screenText(): Promise<string>;
  shareUrl(): Promise<string>;
  dispose(): void;
}

export interface ShownSample extends Status {
  readonly recording: Recording;
  /** What the static text shows. */
  readonly text: Transcript;
}

/** The panel under the controls. It shows the menu, or the run's files. */
export interface Menu {
  toggle(page: "menu" | "files"): void;
  close(): void;
}

/** The exports of each part, by its name. */
export interface PartExports {
  terminal: {
    createView(frame: Frame, load: LoadPart, status: Status): LoadedView;
    drawnText(cast: Cast): Promise<string>;
  };
  files: {
    fetchSample(frame: Frame, load: LoadPart, response: Promise<Response>): Promise<Status>;
    applyRowsUnseen(frame: Frame): void;
    /** What is wrong with this transcript text, in words. */
    errorIn(text: string): unknown;
    /** Why this module, or one that it imports, cannot be fetched. Undefined if all can. */
    missingModule(name: string): Promise<string | undefined>;
    openSample(file: File, load: LoadPart): Promise<Recording>;
  };
  cast: { sampleOfCast(text: string, load: LoadPart): Promise<ShownSample> };
  menu: {
    createMenu(view: LoadedView, signal: AbortSignal): Menu;
    linkTo(view: LoadedView): Promise<string>;
  };
  answers: { addAnswers(frame: Frame): (state: PlayerState) => void };
  unicode: { UnicodeGraphemesAddon: new () => { activate(xterm: never): void; dispose(): void } };
  divergence: typeof import("../../../player/divergence.js");
  game: { programs: BuiltIns };
  "in-page": typeof import("../../in-page.js");
  /** What runs a program file. */
  programs: {
    loadFile(name: string, platform: Platform): Promise<Program>;
    pagePlatform(parts: Parts, signal: AbortSignal, loadHere?: Platform["loadHere"]): Platform;
  };
  /**
   * For the attribute `edit`. Adds the editor to `frame.shadow`, beside `frame.box`, and gives the
   * element its program. It sends `rerun` once that program has changed.
   */
  edit: { edit(frame: Frame, parts: Parts, signal: AbortSignal): Program };
}

export type LoadPart = <Name extends keyof PartExports>(name: Name) => Promise<PartExports[Name]>;

/** A script tag and a bundler each get the parts in a way of their own. */
export interface Parts {
  /** The URL that embed.html is relative to. */
  readonly home: string;
  readonly load: LoadPart;
  readonly worker: () => Worker;
}

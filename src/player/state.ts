import type { Failure } from "../core/run/failure.js";
import type { Draft, Key } from "../core/stdio/editor.js";
import type { Input, TouchedFile } from "../core/stdio/stdio.js";
import type { Recording } from "../core/transcript/recording.js";
import type { Transcript } from "../core/transcript/transcript.js";
import type { Phase } from "./phase.js";
import type { Screen } from "./tty/painter.js";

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

export interface Ending {
  /** How the run ended, as a sentence. */
  readonly text: string;
  readonly failure: Failure["kind"] | undefined;
  /** The program never got going, so all that was typed still waits for another try. */
  readonly canRetry: boolean;
}

export interface ReplayScene extends Status {
  readonly shows: "replay";
  readonly recording: Recording;
  readonly screen: Screen;
  /** For a screen reader: the output that led up to the latest prompt. */
  readonly spoken: Message | undefined;
  /** A replay has these two only at the end of the visitor's own run. */
  readonly ending?: Ending | undefined;
  readonly files?: readonly TouchedFile[] | undefined;
}

export interface RunScene extends Omit<ReplayScene, "shows"> {
  readonly shows: "run";
  /** What is typed now is not echoed. */
  readonly isHidden: boolean;
  /** What must be loaded before the program can start, or "" if it has no name. */
  readonly loading?: string | undefined;
  /** If the program is a tree of recorded runs: the inputs that its latest prompt takes. */
  readonly answers: readonly Input[] | undefined;
  /** An input that was just given, and is not among them. */
  readonly refused: Input | undefined;
}

/** The fields that only a run has read as undefined, so that a view need not narrow the type. */
type Only<Scene> = Scene & { readonly [Key in Exclude<keyof RunScene, keyof Scene>]?: undefined };

export type Scene = Only<Status & { readonly shows: "text" }> | Only<ReplayScene> | RunScene;

export type PlayerState = Scene & {
  /** Rises whenever another run, replay or the static text comes on. */
  readonly serial: number;
  /** The scene is the visitor's own run, live or replayed. */
  readonly isOwn: boolean;
  /** There is a sample, and something else is on screen. */
  readonly isAway: boolean;
  /** The visitor has left a run of their own, which "resume" brings back. */
  readonly canResume: boolean;
  /** Each of those runs has just been brought back in turn, or there is none. */
  readonly hasResumedEveryRun: boolean;
  /** The visitor's run, live or replayed, shows the line being typed, so keys can edit it. */
  readonly showsOwnLine: boolean;
  /** The visitor has left a file that they opened, which "reopen" brings back. */
  readonly canReopen: boolean;
  readonly notice: Message | undefined;
};

/** All that decides how a run goes. */
export interface Start {
  readonly inputs: readonly Input[];
  readonly seed?: number | undefined;
  readonly argv?: string | undefined;
  /**
   * The visitor stopped the run after so many characters of the output that follows the last
   * input. One more than there are means that it was waiting at a prompt.
   */
  readonly stoppedAt?: number | undefined;
  /** For a check: no sleep takes any time. */
  readonly isUnpaced?: boolean | undefined;
}

/** A point in a run, from which a new run goes on as if nothing had happened. */
export interface Point extends Start {
  /** Lines that were typed after `inputs`, and are not read yet. */
  readonly ahead?: readonly Input[] | undefined;
  readonly draft?: Draft | undefined;
  /** The prompt there asks for a password. */
  readonly isHidden?: boolean | undefined;
  /** Shown until the program has come this far. */
  readonly seen?: Transcript | undefined;
  /** What the program should print. If it does otherwise, the visitor is told. */
  readonly expected?: Transcript | undefined;
}

/** What is on screen, as plain data that outlasts a reload. With nothing set, the static text. */
export interface Place {
  readonly run?: Point | undefined;
  /** A file that the visitor opened. */
  readonly opened?: Recording | undefined;
  /** In the replay of that run, of that file, or else of the sample. */
  readonly time?: number | undefined;
  /** The runs that the visitor has left, the latest last. */
  readonly left?: readonly Point[];
}

export type Press = Key | "interrupt";

export type Command =
  /** Without a recording, "play" starts the program. */
  | { type: "play" | "pause" | "toggle" | "previous" | "next" }
  /** At the prompt with this many lines typed, or else at the point shown. */
  | { type: "takeOver"; stop?: number | undefined }
  /** The same in the sample, whatever has come on screen since its text was clicked. */
  | { type: "takeOverSample"; stop: number }
  /** Back to the static text, and back to the run that the visitor left. */
  | { type: "showText" | "resume" }
  /** Back to the file that the visitor opened last. */
  | { type: "reopen" }
  /** The visitor's own run starts afresh; any other recording rewinds. */
  | { type: "restart" }
  /** To the sample's first prompt or, without a sample, a fresh run. */
  | { type: "reset" }
  /** The program has changed: it gets all the inputs of the run or the recording on screen. */
  | { type: "rerun" }
  /** A waiting run lets go of its program, and starts it again at the next key. */
  | { type: "rest" }
  | { type: "seek"; stop: number }
  | { type: "setTime"; time: number }
  /** Time has passed. A Player has no clock of its own. */
  | { type: "tick"; seconds: number }
  | ({ type: "start" } & Start)
  | { type: "restore"; place: Place }
  | { type: "press"; key: Press }
  | { type: "open"; name: string; recording: Recording };

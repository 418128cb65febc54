// What a language is to the rest of Sample Run.
//
// Its record is small, since a page loads the whole table. The heavy code is in up to four more
// files of its folder, each with a default export, which are loaded by the language's id: runtime.ts
// (a Runtime), builder.ts (a Builder), gather.ts (a Gather) and tools.ts (its RealTools).

import type { Script, Source } from "../core/run/remote.js";
import type { Program } from "../core/stdio/stdio.js";
import type { Files } from "./machine/folder.js";

export interface Language {
  /** The name of its folder. */
  readonly id: string;
  readonly name: string;
  /** The files that a page runs as they are. */
  readonly programs?: {
    readonly endings: readonly string[];
    /** Starting takes as long as hundreds of runs, so runs had better queue for one worker. */
    readonly startsSlowly?: boolean;
    load(name: string, platform: Platform): Promise<Program>;
  };
  /** The files that `build` takes. */
  readonly sources?: {
    readonly endings: readonly string[];
    /** Code that is not built by itself, as headers. */
    readonly companions?: readonly string[];
    /** The ending of what it makes. Without one no page can run it, and only its RealTools do. */
    readonly output?: string;
    /** Set if anyone can get the code back from what it makes. */
    readonly showsCode?: boolean;
  };
  readonly download?: Download;
  /** Set if it has RealTools, with which submissions are marked. */
  readonly hasTools?: boolean;
}

/** A compiler or an interpreter: in Node an optional package, and in a site a folder. */
export interface Download {
  /** `site --OPTION` writes it, to sample-run-OPTION/. */
  readonly option: string;
  readonly help: string;
  readonly peer: string;
  /** What needs the package, for the message that asks for it. */
  readonly purpose: string;
  /** Each file's path in the package, by its name in a site. */
  readonly files: Readonly<Record<string, string>>;
  /** A file in licenses/. */
  readonly licence: string;
}

/** What loading a program needs, and a page and Node each do in a way of their own. */
export interface Platform {
  read(name: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Where a worker finds the file of that name. */
  urlOf(name: string): string | Promise<string>;
  /** If this is given, JavaScript is loaded with it and keeps this thread. Undefined means that it needs a worker. */
  loadHere?: ((module: { url: string; name: string }) => Promise<Program | undefined>) | undefined;
  /** Call it before a download that `inWorker` will follow, so that a worker starts meanwhile. */
  expectWorker?(): void;
  inWorker(source: Source): Program;
  /** For a Runtime that can never be stuck in a loop, and has no Download. */
  inThread(script: Script): Promise<Program>;
  /** The folder that the program starts in, if it is not packed into it. */
  folder?: Files | undefined;
  /** For a check: a source that runs as it is tells the lines that print, loop or fail. */
  isTraced?: boolean | undefined;
}

/** What a Runtime or a Builder needs, and a page and Node each do in a way of their own. */
export interface Host {
  /** The URL of a file of the language's Download. */
  urlOf(file: string): string;
  fetch(url: URL): Promise<Response>;
}

export interface BuildHost extends Host {
  onProgress(text: string): void;
  /** What `make` gives, or gave before for the same `job` and `inputs`. It must be plain data. */
  remember<T>(job: string, inputs: Files, make: () => Promise<T>): Promise<T>;
  /** Where one builder serves many builds: does the latest such work once no build is waiting. */
  whenIdle?(work: () => Promise<void>): void;
}

export interface Project {
  /** All the code, by paths without "..". */
  readonly files: Files;
  /** The paths to build. Where a language has a main file, that is the first. */
  readonly sources: readonly string[];
  /** The folder that the program starts in. */
  readonly data?: Files | undefined;
  readonly flags?: readonly string[] | undefined;
  /** What goes before a path in a message. */
  readonly root?: string;
  /** A student's files, in no order: the builder finds the program among them. */
  readonly isSubmission?: boolean;
  /** Of a submission: the files that the course gave. */
  readonly provided?: readonly string[];
  /** Of a submission: its files that have the names of the solution's, or else that came last. */
  readonly preferred?: readonly string[];
  /** Set if `preferred` are those with the solution's names. */
  readonly isNamedBySolution?: boolean;
  /** For a check: the program tells the lines that print, loop or fail, and is checked as it runs. */
  readonly isTraced?: boolean;
}

export interface Built {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Warnings, as lines in a compiler's form. They decide nothing. */
  readonly advice: string;
  /** What gcc, g++ or python3 on Linux would do otherwise. Each makes a match unsure. */
  readonly differences: readonly string[];
  /** Of a submission: the sources that make the program. */
  readonly used?: readonly string[] | undefined;
}

/** A fault of the sources. `messages` are the compiler's own, with files and lines. */
export interface Refused {
  readonly error: string;
  readonly messages: string;
  /** Set if it is not known which of the files are the program, so nothing can be said of it. */
  readonly isUndecided?: boolean | undefined;
}

/** Runs in a worker, unless its language asks for `inThread`. */
export type Runtime = (script: Script, host: Host) => Program;

/** Runs in Node, or in a page's worker. Rejects only for a fault that is not the sources'. */
export type Builder = (project: Project, host: BuildHost) => Promise<Built | Refused>;

/** In Node only: the Project of the files that a command names. `read` names the file in an error. */
export type Gather = (
  paths: readonly string[],
  flags: readonly string[],
  read: (path: string) => Uint8Array,
) => Project;

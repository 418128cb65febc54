import type { compileWasi } from "../../wasi/module.js";
import type { Session } from "../terminal/session.js";

export interface TerminalPart {
  readonly Session: typeof Session;
}

export interface WasmPart {
  readonly compileWasi: typeof compileWasi;
}

/** How the element gets what it loads on demand. A script tag and an import do it differently. */
export interface Parts {
  /** The URL that embed.html is relative to. */
  home: string;
  terminal(): Promise<TerminalPart>;
  wasm(): Promise<WasmPart>;
  worker(): Worker;
}

/** Filled in by `register`. */
export const parts = {} as Parts;

/** A part's script hands over its exports in this event, so that no global is needed. */
export const PART_EVENT = "sample-run-part";

export function provide(part: TerminalPart | WasmPart): void {
  document.currentScript?.dispatchEvent(new CustomEvent(PART_EVENT, { detail: part }));
}

// What an editor points at. This file is free of CodeMirror, so a page may load it at once.

import type { SourceLine } from "../../core/stdio/stdio.js";

export interface Mark extends SourceLine {
  readonly severity: "error" | "warning";
  readonly message: string;
}

/** The form that gcc, clang and every Builder use: "main.c:3:5: error: …". */
const MESSAGE = /^(.+?):(\d+)(?::\d+)?: (?:fatal )?(error|warning): (.*)/gm;

export function marksIn(messages: string): Mark[] {
  return [...messages.matchAll(MESSAGE)].map(([, file = "", line, severity, message = ""]) => ({
    file,
    line: Number(line),
    severity: severity as Mark["severity"],
    message,
  }));
}

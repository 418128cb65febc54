// A syntax error in a module has no stack. Only the event that reports it tells its line.

import { importUrl } from "./host.js";

let onReport: ((event: ErrorEvent) => void) | undefined;

// Added before any other listener, none of which is meant to hear these reports.
addEventListener("error", (event) => onReport?.(event), true);

/** Imports a JavaScript program. The message of a syntax error gets its place. */
export function importProgram(url: string): Promise<{ default?: unknown }> {
  return importUrl<{ default?: unknown }>(url).catch((error: unknown) => {
    if (!(error instanceof SyntaxError)) throw error;
    onReport = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      const file = event.filename.replace(/\?.*/, "").split("/").at(-1);
      if (event.lineno) error.message += ` (line ${event.lineno} of ${file})`;
    };
    reportError(error);
    onReport = undefined;
    throw error;
  });
}

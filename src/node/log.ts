import { inert } from "../core/text/controls.js";

/** Where long work is told of as it goes. */
export interface Log {
  /** What is being done, which the next such text replaces. */
  progress(text: string): void;
  /** One sentence that the user should read. */
  warn(text: string): void;
  /** Lines that a compiler printed. */
  quote(text: string): void;
}

/** Prints as a compiler does: plain lines on stderr. */
export function stderrLog(): Log {
  const quote = (text: string): void => void process.stderr.write(text.replace(/.+/g, inert));
  let step = "";
  return {
    quote,
    warn: (text) => quote(`warning: ${text}\n`),
    progress(text) {
      if (text && text !== step) quote(`${text} ...\n`);
      step = text;
    },
  };
}

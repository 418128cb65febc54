import { inert } from "../text/controls.js";

/** One line on stderr, in which a user's text stays text. */
export function warn(message: string): void {
  console.error(`sample-run: ${inert(message)}`);
}

// The built-in programs. Apart from the demo page, the rest of the source knows the game only by these.

import type { BuiltIns } from "../core/stdio/stdio.js";
import { launcher } from "./launcher.js";
import { rps, rpsSmore } from "./rps.js";

export const programs: BuiltIns = {
  rps: (io) => rps(io),
  "rps-smore": rpsSmore,
  launcher,
};

// The built-in programs: all that the rest of the source may know of the game.

import type { BuiltIns } from "../stdio/stdio.js";
import { launcher } from "./launcher.js";
import { rps, rpsSmore } from "./rps.js";

export const programs: BuiltIns = {
  rps: (io) => rps(io),
  "rps-smore": rpsSmore,
  launcher,
};

import type { Reporter } from "../../../judge/result.js";
import { github } from "./github.js";
import { gradescope } from "./gradescope.js";
import { json } from "./json.js";
import { junit } from "./junit.js";
import { text } from "./text.js";

/** By the name that `--reporter` takes. */
export const REPORTERS: Readonly<Record<string, Reporter>> = {
  text,
  json,
  junit,
  github,
  gradescope,
};

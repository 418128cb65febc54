import { LANGUAGES } from "../languages/table.js";
import { writeSite } from "../node/site.js";
import { warn } from "./warn.js";

const GAME_WARNING =
  "This publishes Rock-Paper-Scissors, a solution to its assignment; --no-game leaves it out.";

/** Beside `game`, the options are those of the languages' Downloads. */
export function site(dir: string, options: { game: boolean } & Record<string, boolean>): void {
  const { game } = options;
  const languages = LANGUAGES.filter(({ download }) => download && options[download.option]);
  // Only `serve` has a use for it.
  const leaveOut = (path: string): boolean => path === "sample-run-preview.js";
  console.log(`Wrote ${writeSite(dir, { game, languages, leaveOut }, warn)} files to ${dir}`);
  if (game) console.log(GAME_WARNING);
}

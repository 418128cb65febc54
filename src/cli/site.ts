import { LANGUAGES } from "../languages/table.js";
import { writeSite } from "../node/site.js";
import { warn } from "./warn.js";

export { WEB } from "../node/site.js";

const GAME_WARNING =
  "This publishes Rock-Paper-Scissors, a solution to its assignment; --no-game leaves it out.";

/** Beside `game`, the options are those of the languages' Downloads. */
export function site(dir: string, options: { game: boolean } & Record<string, boolean>): void {
  const { game } = options;
  const languages = LANGUAGES.filter(({ download }) => download && options[download.option]);
  console.log(`Wrote ${writeSite(dir, { game, languages }, warn)} files to ${dir}`);
  if (game) console.log(GAME_WARNING);
}

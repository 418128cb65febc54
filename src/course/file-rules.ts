// The keys of the course file that say what is free in a run, and what counts.

import { posix } from "node:path";
import { FLAGS, type Flags } from "../judge/text/flags.js";
import type { Settings } from "./settings.js";

export function rulesOf(settings: Settings): Flags {
  const ignored = settings.list("ignore");
  const other = ignored.find((word) => word !== "prompts" && word !== "exit-code");
  if (other !== undefined) settings.refuse("ignore", `use prompts or exit-code, not ${other}`);
  const tolerance = settings.number("tolerance", 0);
  return {
    // A page cannot show spaces at the end of a line, so by default it does not demand them.
    ...(settings.keys.includes("flags") ? flagsOf(settings) : { ignoreTrailingSpace: true }),
    ...(ignored.includes("prompts") && { ignorePrompts: true }),
    ...(ignored.includes("exit-code") && { ignoreExitCode: true }),
    ...(tolerance !== undefined && { tolerance }),
  };
}

/** As "wB", "-w -B" or a list. */
function flagsOf(settings: Settings): Flags {
  const known = Object.entries(FLAGS);
  const written = settings.list("flags").join(" ");
  const flags = [...written.replace(/(?<!\S)-|\s/g, "")].map((wanted) => {
    const name = known.find(([, { letter }]) => letter === wanted)?.[0];
    const letters = known.map(([, { letter }]) => letter).join(", ");
    return [
      name ?? settings.refuse("flags", `use diff's letters ${letters}, not ${written}`),
      true,
    ];
  });
  return Object.fromEntries(flags);
}

export function writesOf(settings: Settings): string[] | undefined {
  if (!settings.keys.includes("writes")) return undefined;
  return settings.list("writes").map((written) => {
    const name = posix.normalize(written.trim().replaceAll("\\", "/"));
    if (/^(?:\.\.?(?:\/|$)|\/)|[*\n]/.test(name))
      settings.refuse(
        "writes",
        `name each file as the program does in its own folder, or write [] for none; not "${written}"`,
      );
    return name;
  });
}

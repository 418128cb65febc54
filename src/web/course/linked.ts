// A link to a course's run names the program's path. The assignment says what is published there now.

import { besideScript } from "../parts.js";
import { assignmentPath, type Published } from "./published.js";

export interface LinkedAssignment extends Published {
  readonly name: string;
}

/** Undefined if the program is no assignment's, or that cannot be loaded. */
export async function assignmentOf(program: string): Promise<LinkedAssignment | undefined> {
  const [folder, { href }] = [
    besideScript("assignments/").href,
    new URL(program, document.baseURI),
  ];
  const name =
    href.startsWith(folder) &&
    /^([^/]+)\/program\.\w+(?:\?|$)/.exec(href.slice(folder.length))?.[1];
  if (!name) return undefined;
  const response = await fetch(besideScript(assignmentPath(name)), { cache: "no-cache" }).catch(
    () => {},
  );
  return response?.json().then(
    (published) => ({ ...published, name }),
    () => undefined,
  );
}

// Share links: embed.html#v=1&run=<deflated JSON in base64url>. docs/transcripts.md has the format.

import type { Input } from "../core/stdio/stdio.js";
import { prefixOf, type Transcript } from "../core/transcript/transcript.js";
import { isBuiltIn } from "../languages/load.js";
import type { Start } from "../player/state.js";
import { checksumOf, withoutVersion } from "./course/version.js";
import { pack, unpack } from "./pack.js";

/** A live run by its inputs, or a point in a recording. */
export interface Link extends Partial<Start> {
  readonly program?: string | undefined;
  readonly isolate?: boolean | undefined;
  readonly src?: string | undefined;
  readonly time?: number;
  /** The course's page that the link was made on. */
  readonly page?: string | undefined;
  /** The `printedBy` of its run, which tells whether the program still prints the same. */
  readonly printed?: string | undefined;
}

/** A checksum of all that was printed up to the link's point. Of a stopped run, up to its last input. */
export function printedBy(run: Transcript, { inputs = [], stoppedAt }: Link): string {
  const { turns, output } = prefixOf(run, inputs.length);
  const outputs = [...turns.map((turn) => turn.output), stoppedAt === undefined ? output : ""];
  return checksumOf(new TextEncoder().encode(JSON.stringify(outputs)));
}

const VERSION = "1";
const TOO_LONG = "this run is too long for a link (64 KB); download its transcript instead";

/** The name to use on `page` for a built-in program or a file there. Refuses any other origin. */
export function ownName(name: string, page: string): string {
  if (isBuiltIn(name)) return name;
  const [url, home] = [new URL(name, document.baseURI), new URL(page)];
  if (url.protocol !== home.protocol || url.host !== home.host || url.pathname.startsWith("//")) {
    const host = home.host || "this computer";
    throw new Error(
      `${name} is on another origin; a link can name only a built-in program or a file on ${host}`,
    );
  }
  return url.pathname + url.search;
}

export async function writeLink({ program, src, ...rest }: Link, home: string): Promise<string> {
  const page = new URL("embed.html", home).href;
  if (!program && !src)
    throw new Error("a link needs a program or a src; download the transcript instead");
  const own = {
    program: program && ownName(withoutVersion(program), page),
    src: src && ownName(src, page),
  };
  const run = await pack({ ...own, ...rest });
  if (!run) throw new Error(TOO_LONG);
  return `${page}#v=${VERSION}&run=${run}`;
}

/** Undefined for a fragment that is no link, such as a heading's. Throws if it is damaged. */
export async function readLink(fragment: string): Promise<Link | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [version, run] = [fields.get("v"), fields.get("run")];
  if (version === null && run === null) return undefined;
  if (version && version !== VERSION) throw new Error("this link needs a newer Sample Run");
  return unpack(run ?? "", isLink);
}

function isLink(link: Link): boolean {
  const {
    program,
    inputs = [],
    seed = 0,
    argv = "",
    stoppedAt = 0,
    src,
    time = 0,
    page = "",
  } = link;
  const isLine = (input: Input): boolean => input === null || typeof input === "string";
  const names = [program, src].filter((name) => name !== undefined);
  return (
    names.length > 0 &&
    names.every((name) => typeof name === "string") &&
    inputs.every(isLine) &&
    typeof argv === "string" &&
    typeof page === "string" &&
    [seed, stoppedAt].every(Number.isSafeInteger) &&
    Number.isFinite(time)
  );
}

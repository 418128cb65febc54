// Share links: embed.html#v=1&run=<deflated JSON in base64url>. docs/transcripts.md has the format.

import { isBuiltIn } from "../run/load.js";
import type { Input } from "../stdio/stdio.js";

/** A live run by its inputs, or a point in a recording. */
export interface Link {
  readonly program?: string | undefined;
  readonly inputs?: readonly Input[];
  readonly seed?: number | undefined;
  readonly src?: string | undefined;
  readonly time?: number;
}

const VERSION = "1";
const MAX_FRAGMENT = 65_536;
const MAX_JSON = 4 * 2 ** 20;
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
  const own = { program: program && ownName(program, page), src: src && ownName(src, page) };
  const json = new Blob([JSON.stringify({ ...own, ...rest })]);
  if (json.size > MAX_JSON) throw new Error(TOO_LONG);
  const bytes = await transform(json, new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const run = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#v=${VERSION}&run=${run}`;
  if (fragment.length > MAX_FRAGMENT) throw new Error(TOO_LONG);
  return page + fragment;
}

/** Undefined for a fragment that is no link, such as a heading's. Throws if it is damaged. */
export async function readLink(fragment: string): Promise<Link | undefined> {
  const fields = new URLSearchParams(fragment.slice(1));
  const [version, run] = [fields.get("v"), fields.get("run")];
  if (version === null && run === null) return undefined;
  if (fragment.length > MAX_FRAGMENT) throw new Error("this link is over the limit of 64 KB");
  if (version && version !== VERSION) throw new Error("this link needs a newer Sample Run");
  try {
    const base64 = (run ?? "").replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const bytes = await transform(new Blob([packed]), new DecompressionStream("deflate"));
    const link: Link = JSON.parse(new TextDecoder().decode(bytes));
    if (bytes.length <= MAX_JSON && isLink(link)) return link;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw new Error("this link is damaged or too large; perhaps only a part of it was copied");
}

function isLink({ program, inputs = [], seed = 0, src, time = 0 }: Link): boolean {
  const isLine = (input: Input): boolean => input === null || typeof input === "string";
  const names = [program, src].filter((name) => name !== undefined);
  return (
    names.length > 0 &&
    names.every((name) => typeof name === "string") &&
    inputs.every(isLine) &&
    Number.isSafeInteger(seed) &&
    Number.isFinite(time)
  );
}

/** Deflate packs at most 1,032 to 1, so what a link holds always fits in memory. */
async function transform(data: Blob, stream: GenericTransformStream): Promise<Uint8Array> {
  return new Uint8Array(await new Response(data.stream().pipeThrough(stream)).arrayBuffer());
}

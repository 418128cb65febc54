import { readResponse, unlessStalled } from "../core/download.js";
import { decodeText } from "../core/text/decode.js";
import { naming } from "../core/text/errors.js";
import { checkFileSize } from "../core/text/limits.js";
import { requireVersion } from "./course/version.js";
import { isForbidden } from "./policy.js";

type Parser<T> = (text: string) => T | Promise<T>;

const NO_FETCH =
  "Built-in programs and inline transcripts (sample-run convert --to html) need no fetch.";

/** Why a page could not load a URL at all, and what to do about it. */
async function whyBlocked(url: URL): Promise<string> {
  if (url.protocol === "file:") {
    return `a page opened from a file may not load it; use a web server, such as sample-run serve. ${NO_FETCH}`;
  }
  if (await isForbidden(url)) return `the page's Content-Security-Policy blocks it. ${NO_FETCH}`;
  if (!navigator.onLine) return "you are offline; connect, and try again";
  if (url.origin === origin) return "it did not arrive; check the network, and try again";
  return `it did not arrive. Check the network; for another origin or a sandboxed frame, its server must send Access-Control-Allow-Origin. ${NO_FETCH}`;
}

export function download(name: string, begun = fetch(name)): Promise<Uint8Array<ArrayBuffer>> {
  const blocked = async (): Promise<never> => {
    throw new Error(await whyBlocked(new URL(name, document.baseURI)));
  };
  return unlessStalled("this file", async (onLife) => {
    const response = await begun.catch(blocked);
    if (response.status === 404) requireVersion(name, undefined);
    const bytes = await readResponse(response, onLife);
    requireVersion(name, bytes);
    return bytes;
  });
}

/** Downloads a transcript or a cast, and hands it to `parse`. Errors name the file. */
export function fetchFile<T>(src: string, parse: Parser<T>, begun?: Promise<Response>): Promise<T> {
  return naming(src, async () => {
    const text = decodeText(await download(src, begun));
    // Some hosts answer any unknown path with their home page.
    if (/^\s*<(!doctype )?html/i.test(text)) throw new Error("a web page, not a transcript");
    return parse(text);
  });
}

/** Reads a file that was picked or dropped, and hands it to `parse`. Errors name the file. */
export function readBytes<T>(file: File, parse: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  return naming(file.name, async () => {
    checkFileSize(file.size);
    return parse(new Uint8Array(await file.arrayBuffer()));
  });
}

export function readFile<T>(file: File, parse: Parser<T>): Promise<T> {
  return readBytes(file, (bytes) => parse(decodeText(bytes)));
}

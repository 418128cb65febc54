import { readResponse } from "../net/response.js";

/** Why a page could not load a URL at all, and what to do about it. */
function whyBlocked(url: URL): string {
  if (url.protocol === "file:") {
    return "a page opened from a file may not load it; use a web server, such as sample-run serve";
  }
  if (url.origin !== origin) {
    return "it is on another origin, or this frame is sandboxed; its server must send Access-Control-Allow-Origin";
  }
  return "the network or the page's Content-Security-Policy blocks it";
}

export async function download(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const url = new URL(name, document.baseURI);
  const response = await fetch(url).catch(() => {
    throw new Error(
      `${whyBlocked(url)}. Built-in programs and inline transcripts (sample-run convert --to html) need no fetch.`,
    );
  });
  return readResponse(response);
}

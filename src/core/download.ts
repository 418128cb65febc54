// Downloads, within their limits of size and time.

import { joinBytes } from "./bytes.js";
import { checkFileSize } from "./text/limits.js";

export const isRemote = (name: string): boolean => /^https?:/.test(name);

/** Some hosts unpack a .gz on the way and others do not, so a site's compressed files end in this. */
export const COMPRESSED = ".gzipped";

/** Whether a site keeps this file of a compiler or an interpreter compressed. */
export const isCompressed = (name: string): boolean => /\.(?:wasm|tar)$/.test(name);

/** Some servers answer with their front page for a file that they lack. */
export const isFound = ({ ok, headers }: Response): boolean =>
  ok && !headers.get("content-type")?.includes("html");

/** Takes the file's compressed form, if it is there. A site has it; the package that Node and `serve` use has not. */
export async function fetchDownload(
  url: URL,
  get: (url: URL) => Promise<Response>,
): Promise<Response> {
  // A server may leave the CORS header off its answer that a file is missing.
  const packed = isCompressed(url.href) && (await get(new URL(url + COMPRESSED)).catch(() => {}));
  if (!packed || !isFound(packed)) return get(url);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

/** Stops at the size limit, whether or not the server announces a size. */
export async function readResponse(
  response: Response,
  onChunk?: (size: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  if (!response.ok) {
    throw new Error(
      `${response.status === 404 ? "not found" : "refused"} (HTTP ${response.status})`,
    );
  }
  const reader = response.body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    checkFileSize(Number(response.headers.get("content-length")));
    for (; ; checkFileSize(size)) {
      const chunk = (await reader?.read())?.value;
      if (!chunk) break;
      onChunk?.(chunk.length);
      chunks.push(chunk);
      size += chunk.length;
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  // A Blob would join them too, but by way of another process of the browser.
  return joinBytes(chunks);
}

/** A slow download may take as long as it likes, if it does not stop for this long. */
const STALL_SECONDS = 20;

/** Fails if `work` goes too long without ending or calling `onLife`. */
export function unlessStalled<T>(
  what: string,
  work: (onLife: () => void) => Promise<T>,
): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    const stalled = new Error(
      `the download of ${what} stopped: nothing came for ${STALL_SECONDS} s`,
    );
    const onLife = (): void => {
      clearTimeout(timer);
      timer = setTimeout(reject, STALL_SECONDS * 1000, stalled);
    };
    onLife();
    work(onLife).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

export function downloadFailed(what: string): string {
  return `could not download ${what}. Check the network; a server on another origin must send Access-Control-Allow-Origin`;
}

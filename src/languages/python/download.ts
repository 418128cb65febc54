// Downloading Python itself, and the modules that lie beside a program.

import {
  downloadFailed,
  fetchDownload,
  isFound,
  readResponse,
  unlessStalled,
} from "../../core/download.js";
import { messageOf } from "../../core/text/errors.js";
import type { Host } from "../language.js";
import type { Emscripten } from "./emscripten.js";

export interface Pyodide {
  create(settings: object): Promise<Emscripten>;
  module: WebAssembly.Module;
  library: Uint8Array;
}

/** The two large files, unpacked. A server that compresses them does not say. */
const RUNTIME_BYTES = 12_150_000;

export async function loadPyodide(
  host: Host,
  onProgress: (text: string) => void,
): Promise<Pyodide> {
  const scriptUrl = host.urlOf("pyodide.asm.js");
  let received = 0;
  onProgress("Downloading Python: 0%");
  return unlessStalled("Python", async (onLife) => {
    const get = async (name: string): Promise<Uint8Array<ArrayBuffer>> => {
      const url = new URL(host.urlOf(name));
      const bytes = await download(host, url, (count) => {
        onLife();
        received += count;
        const percent = Math.min(100, Math.floor((100 * received) / RUNTIME_BYTES));
        onProgress(`Downloading Python: ${percent}%`);
      });
      if (bytes) return bytes;
      throw new Error(
        `this site has no Python (${url} is missing); sample-run site --python adds it`,
      );
    };
    // A failed import does not say why it failed, so the other files speak first.
    const script = import(scriptUrl).catch(() => undefined);
    const [code, library] = await Promise.all([get("pyodide.asm.wasm"), get("python_stdlib.zip")]);
    const create = (await script)?.default;
    if (!create) throw new Error(downloadFailed(scriptUrl));
    onProgress("Starting Python");
    return { create, module: await WebAssembly.compile(code), library };
  });
}

/** The file at this URL, if there is one. */
export function loadSibling(host: Host, url: URL): Promise<Uint8Array | undefined> {
  return unlessStalled(url.href, (onLife) => download(host, url, onLife));
}

async function download(
  host: Host,
  url: URL,
  onBytes: (count: number) => void,
): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    const response = await fetchDownload(url, host.fetch);
    if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
    return isFound(response) ? await readResponse(response, onBytes) : undefined;
  } catch (error) {
    throw new Error(downloadFailed(`${url} (${messageOf(error)})`));
  }
}

// What a page's workers give a language's runtime and builder.

import { COMPRESSED, downloadFailed, isCompressed, unlessStalled } from "../core/download.js";
import type { Builder, Host, Runtime } from "../languages/language.js";
import { OTHER_RELEASE } from "./release.js";

/** A worker that starts from a blob is told where its script is. */
const home = (self as { home?: string }).home ?? location.href;

export function importUrl<Exports>(url: string): Promise<Exports> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ url);
}

const fetchAsIs = fetch;

/** Some servers answer with their front page for a file that they lack. */
export const isFound = ({ ok, headers }: Response): boolean =>
  ok && !headers.get("content-type")?.includes("html");

/** As `fetch`, but takes a file's compressed form, which `serve` and older sites do not have. */
export async function fetchDownload(url: URL | RequestInfo): Promise<Response> {
  // A server may leave the CORS header off its answer that a file is missing.
  const packed = isCompressed(String(url)) && (await fetchAsIs(url + COMPRESSED).catch(() => {}));
  if (!packed || !isFound(packed)) return fetchAsIs(url);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
}

interface Scripts {
  runtime: Runtime;
  builder: Builder;
}

/** Loads that file of the language's folder, of which build.mjs makes a script. */
export async function openLanguage<Name extends keyof Scripts>(
  language: string,
  name: Name,
): Promise<{ open: Scripts[Name]; host: Host }> {
  const { href } = new URL(`sample-run-${language}-${name}.js?${BUILD}`, home);
  const script = await unlessStalled(href, () =>
    importUrl<{ default: Scripts[Name]; build: string; folder: string }>(href).catch(() => {
      throw new Error(downloadFailed(href));
    }),
  );
  if (script.build !== BUILD) throw new Error(OTHER_RELEASE);
  const urlOf = (file: string): string => new URL(`${script.folder}/${file}`, home).href;
  return { open: script.default, host: { urlOf, fetch: fetchDownload } };
}

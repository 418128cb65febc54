// What a page gives a language's runtime and builder.

import { downloadFailed, unlessStalled } from "../core/download.js";
import type { Builder, Host, Runtime } from "../languages/language.js";
import { OTHER_RELEASE } from "./release.js";

/** A worker that starts from a blob is told where its script is. */
const workerHome = (): string => (self as { home?: string }).home ?? location.href;

export function importUrl<Exports>(url: string): Promise<Exports> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ url);
}

interface Scripts {
  runtime: Runtime;
  builder: Builder;
}

/** Loads that file of the language's folder, of which build.mjs makes a script. */
export async function openLanguage<Name extends keyof Scripts>(
  language: string,
  name: Name,
  home = workerHome(),
): Promise<{ open: Scripts[Name]; host: Host }> {
  const { href } = new URL(`sample-run-${language}-${name}.js?${BUILD}`, home);
  const script = await unlessStalled(href, () =>
    importUrl<{ default: Scripts[Name]; build: string; folder: string }>(href).catch(() => {
      throw new Error(downloadFailed(href));
    }),
  );
  if (script.build !== BUILD) throw new Error(OTHER_RELEASE);
  const urlOf = (file: string): string => new URL(`${script.folder}/${file}`, home).href;
  return { open: script.default, host: { urlOf, fetch: (url) => fetch(url) } };
}

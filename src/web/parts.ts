// A part is a script that is loaded on demand. Parts are classic scripts, because nothing else
// works from file://, in a sandbox, or without CORS.

import { create } from "./dom.js";
import { OTHER_RELEASE } from "./release.js";

/** A part hands over a promise of its exports in this event, so that no global is needed. */
export const PART_EVENT = "sample-run-part";
/** The largest part takes 16 s at 50 kbit/s. */
const MAX_WAIT_MS = 30_000;

/** Called by a part. A loader of any release that asked for it hears of a mismatch. */
export function provide(exports: object): void {
  const script = document.currentScript;
  const isOurs = script?.dataset.build === BUILD;
  const detail = isOurs ? Promise.resolve(exports) : Promise.reject(new Error(OTHER_RELEASE));
  script?.dispatchEvent(new CustomEvent(PART_EVENT, { detail }));
}

const own = (document.currentScript ??
  document.querySelector('script[src*="sample-run.js"]')) as HTMLScriptElement | null;
/** Resolved now: a site that turns its pages by script changes what a relative address means. */
const home = own?.src || document.baseURI;
const loaded = new Map<string, Promise<unknown>>();

/** The URL of a file beside the running script. */
export function besideScript(name: string): URL {
  return new URL(name, home);
}

/** Loads sample-run-NAME.js once. After a failure, the next call tries again. */
export function loadPart<Exports>(name: string): Promise<Exports> {
  const loading = loaded.get(name) ?? addScript(besideScript(`sample-run-${name}.js`).href);
  loaded.set(name, loading);
  loading.catch(() => loaded.delete(name));
  return loading as Promise<Exports>;
}

export function addScript(src: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = create("script", { src, nonce: own?.nonce ?? "" });
    script.dataset.build = BUILD;
    script.addEventListener(PART_EVENT, (event) => {
      (event as CustomEvent<Promise<unknown>>).detail.then(resolve, reject);
    });
    const giveUp = (): void => {
      script.remove();
      reject(new Error(`${src} could not be loaded; check the network`));
    };
    script.onload = script.onerror = giveUp;
    setTimeout(giveUp, MAX_WAIT_MS);
    document.head.append(script);
  });
}

let starter: string | undefined;

/** The query keeps another build's worker out of the cache, and the worker checks its name. */
export function startWorker(): Worker {
  const url = besideScript(`sample-run-worker.js?${BUILD}`);
  // A worker must come from the page's origin, but may then load a script from any.
  const code = `importScripts(self.home = ${JSON.stringify(url)})`;
  starter ??= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Worker(url.origin === origin ? url : starter, { name: BUILD });
}

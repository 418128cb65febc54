// The one script that a host page includes. It is a classic script, and loads its parts as
// classic scripts, because nothing else works from file://, in a sandbox, or without CORS.

import { create } from "../dom.js";
import { PART_EVENT } from "../element/parts.js";
import { register } from "../element/register.js";

const own = (document.currentScript ??
  document.querySelector('script[src*="sample-run.js"]')) as HTMLScriptElement | null;
const home = own?.src || document.baseURI;

/** Loads the part once. After a failure, the next use tries again. */
function part<Exports>(name: string): () => Promise<Exports> {
  let loading: Promise<Exports> | undefined;
  return () => {
    loading ??= new Promise((resolve, reject) => {
      const script = create("script", { src: new URL(name, home).href, nonce: own?.nonce ?? "" });
      let exports: Exports | undefined;
      script.addEventListener(PART_EVENT, (event) => {
        exports = (event as CustomEvent<Exports>).detail;
      });
      script.onload = script.onerror = () => {
        script.remove();
        if (exports) return resolve(exports);
        loading = undefined;
        reject(new Error(`${script.src} is missing or blocked`));
      };
      document.head.append(script);
    });
    return loading;
  };
}

let starter: string | undefined;

function worker(): Worker {
  const url = new URL("sample-run-worker.js", home);
  if (url.origin === origin) return new Worker(url);
  // A worker must come from the page's origin, but may then load a script from any.
  const code = `importScripts(${JSON.stringify(url)})`;
  starter ??= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return new Worker(starter);
}

register({
  home,
  terminal: part("sample-run-terminal.js"),
  wasm: part("sample-run-wasm.js"),
  worker,
});

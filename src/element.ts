// Registers <sample-run> for a page that is built with a bundler. Does nothing without a DOM.

import type { SampleRunElement } from "./browser/element/element.js";
import { register } from "./browser/element/register.js";

export type { State } from "./browser/element/state.js";
export type { SampleRunElement };

declare global {
  interface HTMLElementTagNameMap {
    "sample-run": SampleRunElement;
  }
}

if (typeof customElements !== "undefined") {
  register({
    home: `${location.origin}/`,
    terminal: () => import("./browser/terminal/session.js"),
    wasm: () => import("./wasi/module.js"),
    // Bundlers know this very form, and copy the file.
    worker: () => new Worker(new URL("./web/sample-run-worker.js", import.meta.url)),
  });
}

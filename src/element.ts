// Registers <sample-run> for a page that is built with a bundler. Does nothing without a DOM.

import type { PartExports } from "./browser/loader/contract.js";
import { register, type SampleRunElement } from "./browser/loader/element.js";

export type { Phase as State } from "./player/state.js";
export type { SampleRunElement };

declare global {
  interface HTMLElementTagNameMap {
    "sample-run": SampleRunElement;
  }
}

const PARTS: { [Name in keyof PartExports]: () => Promise<PartExports[Name]> } = {
  terminal: () => import("./browser/view/view.js"),
  cast: async () => ({
    ...(await import("./transcript/recording.js")),
    ...(await import("./player/pacing.js")),
  }),
  files: () => import("./browser/files.js"),
  game: () => import("./game/programs.js"),
  wasm: () => import("./wasi/module.js"),
};

if (typeof customElements !== "undefined") {
  register({
    home: `${location.origin}/`,
    load: (name) => PARTS[name](),
    // Bundlers know this very form, and copy the file.
    worker: () =>
      new Worker(new URL("./web/sample-run-worker.js", import.meta.url), { name: BUILD }),
  });
}

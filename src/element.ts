// Registers <sample-run> for a page that is built with a bundler. Does nothing without a DOM.

import type { LoadPart, PartExports, Parts } from "./web/element/loader/contract.js";
import { register, type SampleRunElement } from "./web/element/loader/element.js";

export type { Phase as State } from "./player/phase.js";
export type { SampleRunElement };

declare global {
  interface HTMLElementTagNameMap {
    "sample-run": SampleRunElement;
  }
}

async function starterOfParts(): Promise<(load: LoadPart) => Parts> {
  // Share links and the languages' runtimes are looked for at the root of the site.
  const home = `${location.origin}/`;
  const blob = await (await import("./web/bundled-worker.js")).blobWorkerUrl(home);
  const worker = (): Worker =>
    blob
      ? new Worker(blob, { name: BUILD })
      : // Most bundlers know this very form, and copy the file.
        new Worker(new URL("./web/sample-run-worker.js", import.meta.url), { name: BUILD });
  return (load) => ({ home, load, worker });
}

const PARTS: { [Name in keyof PartExports]: () => Promise<PartExports[Name]> } = {
  async terminal() {
    const { View } = await import("./web/element/view/view.js");
    const { drawnText } = await import("./web/element/view/xterm.js");
    const partsWith = await starterOfParts();
    return {
      drawnText,
      createView: (frame, load, status) => new View(frame, partsWith(load), status),
    };
  },
  files: () => import("./web/element/sources/sample.js"),
  cast: () => import("./web/element/sources/cast.js"),
  menu: () => import("./web/element/menu/menu.js"),
  answers: () => import("./web/element/answers.js"),
  unicode: () => import("@xterm/addon-unicode-graphemes"),
  divergence: () => import("./player/divergence.js"),
  game: () => import("./game/programs.js"),
  programs: () => import("./web/platform.js"),
  "in-page": () => import("./web/in-page.js"),
  // The editor is of no use without the site's Python or compiler, so it comes from there too.
  async edit() {
    const { addScript } = await import("./web/parts.js");
    return addScript(`${location.origin}/sample-run-edit.js`) as Promise<PartExports["edit"]>;
  },
};

if (typeof customElements !== "undefined") register((name) => PARTS[name]());

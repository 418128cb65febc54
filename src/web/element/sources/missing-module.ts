// A failed import does not say which file failed, or why. To fetch the same files does.

import { messageOf } from "../../../core/text/errors.js";
import { download } from "../../files.js";

/** This only words a message, so an import that it overlooks does no harm. */
const IMPORT = /^[ \t]*(?:import|(?:import|export)\b[^"'`;()=]*?\bfrom)\s*["']([^"'\n]+)["']/gm;
const ADDRESS = /^(?:\.{0,2}\/|https?:)/;

/** Why this module, or one that it imports, cannot be fetched. Undefined if all can. */
export async function missingModule(name: string): Promise<string | undefined> {
  // Each module's URL, and the start of a message about it.
  const modules = new Map([[new URL(name, document.baseURI).href, ""]]);
  for (const [url, origin] of modules) {
    let text: string;
    try {
      text = new TextDecoder().decode(await download(url));
    } catch (error) {
      return origin + messageOf(error);
    }
    const file = new URL(url).pathname.split("/").at(-1);
    for (const { index, 1: target = "" } of text.matchAll(IMPORT)) {
      const line = text.slice(0, index).split("\n").length;
      const start = `cannot import "${target}" (line ${line} of ${file}): `;
      if (ADDRESS.test(target)) {
        const { href } = new URL(target, url);
        if (!modules.has(href)) modules.set(href, start);
      } else if (!document.querySelector("script[type=importmap]")) {
        return `${start}a page imports only by address. A Node program needs sample-run build`;
      }
    }
  }
  return undefined;
}

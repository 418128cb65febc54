// Finds the <sample-run> elements of a page.

import type { Locator, Page } from "@playwright/test";
import { DEFAULT_TIMEOUT } from "../../judge/target.js";
import { Terminal } from "./terminal.js";

export interface TerminalOptions {
  /** Which element, as a selector or a locator. By default the first, in the page or an iframe. */
  readonly element?: string | Locator;
  /** Milliseconds to wait for the element, and for each of the program's turns. */
  readonly timeout?: number;
}

/** Playwright cannot wait for an element in any frame, so they are asked in turn. */
const POLL_MS = 50;

/** Goes to `url`, if one is given, and resolves once the element there is ready. */
export async function openTerminal(
  page: Page,
  url?: string,
  options: TerminalOptions = {},
): Promise<Terminal> {
  return (await openTerminals(page, url, options))[0];
}

/** The same for all elements of the page and its iframes. Only the first is waited for. */
export async function openTerminals(
  page: Page,
  url?: string,
  { element = "sample-run", timeout = DEFAULT_TIMEOUT * 1000 }: TerminalOptions = {},
): Promise<[Terminal, ...Terminal[]]> {
  const response = url === undefined ? undefined : await page.goto(url);
  if (response && response.status() >= 400) throw new Error(`HTTP ${response.status()}`);
  const [first, ...others] =
    typeof element === "string" ? await findInFrames(page, element, timeout) : [element];
  if (!first) throw new Error(`no element matches "${element}" in the page or its frames`);
  // A live element starts when it comes into view.
  await first.evaluate((found) => found.scrollIntoView({ block: "nearest" }), null, { timeout });
  const terminal = new Terminal(first, timeout);
  if ((await terminal.settled()) === undefined) {
    throw new Error("the element is not defined: does the page load sample-run.js?");
  }
  return [terminal, ...others.map((locator) => new Terminal(locator, timeout))];
}

async function findInFrames(page: Page, selector: string, timeout: number): Promise<Locator[]> {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; ) {
    // A frame that is navigating cannot be asked yet.
    const found = await Promise.all(
      page.frames().map((frame) =>
        frame
          .locator(selector)
          .all()
          .catch(() => []),
      ),
    );
    if (found.flat().length > 0) return found.flat();
    await new Promise((done) => setTimeout(done, POLL_MS));
  }
  return [];
}

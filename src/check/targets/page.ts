import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { findChromium } from "../../node/browsers.js";
import { openTerminal } from "../../playwright/terminal.js";
import { messageOf } from "../../text/errors.js";
import type { Target } from "../target.js";

const INSTALL = "npm install --save-dev @playwright/test";

/** One browser and one page serve all transcripts; each gets a fresh run of the program. */
export async function pageTarget(url: string, seconds: number): Promise<Target> {
  const { chromium } = await import("@playwright/test").catch(() => {
    throw new Error(`--url needs Playwright, an optional dependency; install it with: ${INSTALL}`);
  });
  const explain =
    (what: string) =>
    (error: unknown): never => {
      throw new Error(
        `${what}: ${messageOf(error)
          .split("\n")[0]
          ?.replace(/^[\w.]+: /, "")}`,
      );
    };
  const browser = await chromium
    .launch({ executablePath: findChromium() })
    .catch(
      explain("no browser starts (set CHROMIUM_PATH, or run: npx playwright install chromium)"),
    );
  try {
    const page = await browser.newPage();
    const address = existsSync(url) ? pathToFileURL(url).href : url;
    const terminal = await openTerminal(page, address, { timeout: seconds * 1000 }).catch(
      explain(url),
    );
    return {
      jobs: 1,
      run: ({ transcript }) => terminal.run(transcript).catch(explain(url)),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

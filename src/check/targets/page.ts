import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../core/text/errors.js";
import { inputsOf } from "../../core/transcript/transcript.js";
import type { Sample, Unreadable } from "../../judge/sample.js";
import type { Target } from "../../judge/target.js";
import { findChromium } from "../../node/browsers.js";
import { openTerminals } from "../../node/playwright/open.js";
import type { Terminal } from "../../node/playwright/terminal.js";

const INSTALL = "npm install --save-dev @playwright/test";
/** Without it, an index out of range in WebAssembly crashes the tab of Debian's headless shell. */
const CHECK_BOUNDS = "--js-flags=--wasm-enforce-bounds-checks";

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
    .launch({ executablePath: findChromium(), args: [CHECK_BOUNDS] })
    .catch(
      explain("no browser starts (set CHROMIUM_PATH, or run: npx playwright install chromium)"),
    );
  try {
    const page = await browser.newPage();
    const address = existsSync(url) ? pathToFileURL(url).href : url;
    const terminals = await openTerminals(page, address, { timeout: seconds * 1000 }).catch(
      explain(url),
    );
    const shown = new Map<Sample, Terminal | undefined>();
    const runnable: Terminal[] = [];
    const unreadable: Unreadable[] = [];
    for (const [index, terminal] of terminals.entries()) {
      const place = { file: url, name: `${url}, element ${index + 1}` };
      try {
        const { sample, hasProgram } = await terminal.shown();
        if (hasProgram) runnable.push(terminal);
        if (sample) shown.set({ ...place, transcript: sample }, hasProgram ? terminal : undefined);
      } catch (error) {
        unreadable.push({ ...place, error: `${place.name}: ${messageOf(error)}` });
      }
    }
    const runOf = ({ transcript }: Sample): string =>
      JSON.stringify([transcript.argv, inputsOf(transcript)]);
    /** A file's sample is typed into the element that shows the same run, or else the first. */
    const terminalFor = (sample: Sample): Terminal | undefined => {
      if (shown.has(sample)) return shown.get(sample);
      const twins = [...shown].filter(([other]) => runOf(other) === runOf(sample));
      const [, twin] =
        twins.find(([other]) => isDeepStrictEqual(other.transcript, sample.transcript)) ??
        twins[0] ??
        [];
      return twin ?? (twins[0] && sample.page ? undefined : (runnable[0] ?? terminals[0]));
    };
    return {
      jobs: 1,
      samples: [...shown.keys(), ...unreadable],
      run: async (sample) => terminalFor(sample)?.run(sample.transcript).catch(explain(url)),
      close: () => browser.close(),
    };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

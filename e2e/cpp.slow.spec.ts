// C and C++ programs in the page, beside g++: where the engine has JSPI, and where it has none.

import { readFileSync } from "node:fs";
import { tool } from "../scripts/tools.mjs";
import {
  buildModule,
  buildNative,
  nativeTranscript,
  PROGRAMS,
} from "../src/languages/c/programs.fixture.js";
import { button, call, expect, status, test } from "./fixtures.js";

test.describe.configure({ mode: "default" });

const built = new Map();
/** Builds both programs once for all tests. */
function build(name, { folder }) {
  if (!built.has(name)) test.slow();
  if (!built.has(name))
    built.set(name, Promise.all([buildModule(name, folder), buildNative(name, folder)]));
  return built.get(name);
}

async function start(host, site, part) {
  await build("tour", site);
  const terminal = await host('<sample-run program="tour.wasm"></sample-run>');
  // Not awaited, since some parts neither read nor end.
  await terminal.element.evaluate(
    (element, argv) => void element.start([], 1, argv).catch(() => {}),
    `./tour ${part}`,
  );
  return terminal;
}

for (const engine of ["with JSPI", "without JSPI"]) {
  test.describe(engine, () => {
    test.beforeEach(async ({ context }) => {
      const prelude =
        engine === "with JSPI" ? "WebAssembly.Suspending.name;" : "delete WebAssembly.Suspending;";
      const body = prelude + readFileSync("dist/web/sample-run-worker.js", "utf8");
      await context.route("**/sample-run-worker.js*", (route) =>
        route.fulfill({ contentType: "text/javascript", body }),
      );
    });

    for (const [name, { runs }] of Object.entries(PROGRAMS)) {
      if (!tool("cpp")) continue;
      test(`${name} prints what g++'s build prints`, async ({ host, site }) => {
        await build(name, site);
        const terminal = await host(`<sample-run program="${name}.wasm"></sample-run>`);
        for (const line of Object.keys(runs)) {
          const file = site.put(`${name}.txt`, nativeTranscript(name, line, site.folder));
          await expect(terminal).toMatchTranscript(site.folder + file);
        }
      });
    }

    if (!tool("cpp")) return;

    test("a step back and a restart begin with the packed folder, in the same worker", async ({
      host,
      site,
      page,
    }) => {
      const terminal = await start(host, site, "files");
      await terminal.enter("gone");
      const [worker] = page.workers();
      await call(terminal, "seek", 0);
      await terminal.enter("kept", null);
      expect(await terminal.screenText()).toContain("numbers.txt: 3 4\nfive\nkept\nsize");
      await button(terminal, "Restart").click();
      await terminal.enter(null);
      expect(await terminal.screenText()).toMatch(
        /log.txt: missing\n.*numbers.txt: 3 4\nfive\nsize/s,
      );
      expect(page.workers()).toEqual([worker]);
      await terminal.element.evaluate((element) => element.remove());
      await expect.poll(() => page.workers()).toEqual([]);
    });

    test("a countdown is seen to count, and an endless one can be stopped", async ({
      host,
      site,
      page,
    }) => {
      const rows = page.locator(".xterm-rows");
      const countdown = await start(host, site, "countdown");
      await expect(rows).toHaveText(/countdown\s*3\s*$/);
      // A check does not wait for its 300 s.
      const counted = site.put("counted.txt", "[[:argv ./tour countdown]]\n3\n2\n1\n");
      await expect(countdown).toMatchTranscript(site.folder + counted);
      const terminal = await start(host, site, "ticks -1");
      await expect(rows).toContainText(/[3-9]\d\d/, { timeout: 30_000 });
      await page.locator(".xterm-screen").click();
      await page.keyboard.press("Control+c");
      await expect(status(terminal)).toContainText("Interrupted");
    });

    test("a crash is named for its cause", async ({ host, site }) => {
      for (const [part, cause] of [
        ["recursion", "stack overflow"],
        ["null", "null pointer"],
        ["leak", "out of memory"],
      ]) {
        await expect(status(await start(host, site, part))).toContainText(cause, {
          timeout: 20_000,
        });
      }
    });
  });
}

test("a student is shown the line that printed, threw, indexed or looped @firefox", async ({
  context,
  site,
}) => {
  test.setTimeout(240_000);
  // Firefox reports the end of a busy worker as an uncaught `undefined`, which `page` would refuse.
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", ({ message }) => message.endsWith("undefined") || errors.push(message));
  const source = `#include <stdio.h>
    int main() {
      int part, all[2] = {};
      scanf("%d", &part);
      try { throw part; } catch (int) {}
      if (part == 1) puts("wrong");
      if (part == 2) throw 'x';
      if (part == 3) all[part] = 1;
      while (part == 4) {}
    }`;
  const query = [1, 2, 3, 4].map(
    (part) => `src=${site.put(`${part}.txt`, `[[${part}]]\nright\n`)}`,
  );
  await page.goto(`/compare.html?${query.join("&")}`);
  const file = { name: "parts.cpp", mimeType: "text/plain", buffer: Buffer.from(source) };
  await page.locator("[name=source]").setInputFiles(file);
  for (const [index, line] of [6, 7, 8, 9].entries()) {
    const cited = page.locator("#results [data-verdict]").nth(index).locator("[data-source]");
    await expect(cited.first()).toHaveAttribute("data-source", `parts.cpp:${line}`, {
      timeout: 120_000,
    });
  }
  expect(errors).toEqual([]);
});

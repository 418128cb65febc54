// The sample before any terminal: without scripts, in Markdown, in print, and while loading.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import markdownIt from "markdown-it";
import { formatTranscript } from "sample-run";
import { tool } from "../scripts/tools.mjs";
import { formatHtml } from "../src/core/transcript/html.js";
import { anyTranscript } from "../src/samples.fixture.js";
import {
  BANNER,
  button,
  call,
  expect,
  LIVE,
  openTerminal,
  sample,
  screenOf,
  snippet,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const INLINE = snippet();
const TERMINAL = "**/sample-run-terminal.js";
const AWKWARD =
  '[[:seed 4]]\n# *not* <b>&amp; {{ x }}\n\n\n    ---\n\ta_b_ \\n "--"... [[:u+001B]][1m[[<i> ]]\n[[]]\n[[:eof]][[:exit 3]]\n';

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });
  test("it reads like the assignment's own sample run", async ({ page, site }) => {
    await page.goto(site.page(INLINE));
    expect(await page.locator("pre").innerText()).toBe(screenOf(RUN));
    await expect(page.getByText("Rana Makki", { exact: true })).toHaveCSS(
      "color",
      "rgb(224, 0, 0)",
    );
    await expect(page.getByText("Rana Makki", { exact: true })).toHaveCSS("font-weight", "700");
  });
});

const PROCESSORS = {
  "markdown-it": (text) => markdownIt({ html: true, typographer: true }).render(text),
  ...(tool("kramdown") && {
    kramdown: (input) => execFileSync(tool("kramdown"), { input, encoding: "utf8" }),
  }),
};
for (const [name, render] of Object.entries(PROCESSORS)) {
  test(`the snippet survives ${name}`, async ({ host, site }) => {
    for (const text of [readFileSync(sample(RUN), "utf8"), AWKWARD]) {
      const inline = snippet(site.folder + site.put("source.txt", text));
      const terminal = await host(render(`# Project\n\nSome *text*.\n\n${inline}\nMore *text*.\n`));
      expect(formatTranscript(await call(terminal, "transcript"))).toBe(text);
      await expect(terminal.element.page().locator("body > p > em")).toHaveCount(2);
    }
  });
}

test("any transcript survives the trip through HTML", async ({ page, site }) => {
  const transcripts = fc.sample(anyTranscript, 300);
  await page.goto(site.page(transcripts.map((transcript) => formatHtml(transcript)).join("")));
  const read = () =>
    page
      .locator("sample-run")
      .evaluateAll((all) => JSON.stringify(all.map((each) => each.transcript)));
  await expect.poll(async () => JSON.parse(await read())).toEqual(transcripts);
});

test("it can be found and printed in full, also once it has been played", async ({
  host,
  page,
}) => {
  const terminal = await host(INLINE);
  expect(await page.evaluate(() => window.find("Congratulations"))).toBe(true);
  await call(terminal, "seek", 0);
  const poster = terminal.element.locator(".poster");
  await expect(poster).toHaveAttribute("hidden", "until-found");
  await page.emulateMedia({ media: "print" });
  expect(await poster.innerText()).toBe(screenOf(RUN));
  expect((await poster.boundingBox()).height).toBeGreaterThan(1000);
  await expect(terminal.element.locator(".screen")).toBeHidden();
});

test("ten samples load no terminal until one is used, and a live one waits to be seen", async ({
  page,
  site,
}) => {
  const scripts = [];
  page.on(
    "request",
    (request) => request.url().endsWith(".js") && scripts.push(request.url().split("/").pop()),
  );
  const first = await openTerminal(page, site.page(INLINE.repeat(10) + LIVE));
  await page.waitForLoadState("networkidle");
  expect(scripts).toEqual(["sample-run.js"]);
  await button(first, "Play").click();
  await expect(page.locator(".xterm")).toHaveCount(1);
  await page.locator("sample-run").last().scrollIntoViewIfNeeded();
  await expect(page.locator(".xterm")).toHaveCount(2);
  expect(scripts.sort()).toEqual(["sample-run-game.js", "sample-run-terminal.js", "sample-run.js"]);
});

test("keys typed while the terminal loads are not lost", async ({ host, page }) => {
  const held = new Promise((resolve) => page.route(TERMINAL, resolve));
  const terminal = await host(INLINE);
  await terminal.element.locator(".poster").click();
  await page.keyboard.type("Al é😀x");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("\nB");
  await (await held).continue();
  await expect
    .poll(() => terminal.screenText())
    .toBe(`${BANNER}Al é😀\n\nPlayer 2, enter your name: B`);
  await page.keyboard.type("o");
  expect(await terminal.screenText()).toMatch(/Bo$/);
});

test("if the terminal does not load, the text stays, and the next use tries again", async ({
  host,
  page,
}) => {
  await page.route(TERMINAL, (route) => route.abort(), { times: 1 });
  const terminal = await host(INLINE);
  await button(terminal, "Play").click();
  await expect(status(terminal)).toContainText("could not be loaded");
  await expect(terminal.element.locator(".poster")).toBeVisible();
  await button(terminal, "Next prompt").click();
  await expect(terminal.element.locator(".xterm-rows")).toContainText("Player 2");
  await expect(status(terminal)).toHaveText("");
});

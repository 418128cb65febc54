// Each test reproduces a kind of page that courses really have.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { examplesIn } from "../scripts/manual.mjs";
import {
  BANNER,
  button,
  call,
  cli,
  expect,
  html,
  LIVE,
  openTerminal,
  REPLAY,
  SCRIPT,
  sample,
  screenAt,
  screenOf,
  snippet,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const INLINE = snippet();
const RED = "rgb(196, 0, 0)";
const nth = (page, index) =>
  openTerminal(page, undefined, { element: `sample-run >> nth=${index}` });

/** The first element, an inline sample, is taken over; the second, a live game, is played. */
async function expectBothWork(page) {
  const inline = await nth(page, 0);
  expect(await inline.screenText()).toBe(screenOf(RUN));
  await call(inline, "seek", 1);
  await inline.enter("David Cao");
  expect(await inline.screenText()).toBe(screenAt(RUN, 2));
  const typed = inline.element.locator(".xterm-rows").getByText("David Cao");
  await expect(typed).toHaveCSS("color", RED);
  await expect(typed).toHaveCSS("font-family", /monospace/);
  await expect(await nth(page, 1)).toMatchTranscript(sample("sample-run-2"));
  expect(await inline.screenText()).toBe(screenAt(RUN, 2));
}

test("a strict Content-Security-Policy", async ({ page, site }) => {
  const violations = [];
  page.on(
    "console",
    (message) => /Content.Security/.test(message.text()) && violations.push(message.text()),
  );
  await page.goto(
    site.page(
      INLINE + LIVE,
      `<meta http-equiv="Content-Security-Policy" content="default-src 'self'">${SCRIPT}`,
    ),
  );
  await expectBothWork(page);
  expect(violations).toEqual([]);
});

test("the script on another origin without CORS", async ({ page, site }) => {
  const foreign = `<sample-run src="${site.otherOrigin}samples/smore.txt"></sample-run>`;
  await page.goto(
    site.page(
      INLINE + LIVE + foreign,
      `<script src="${site.otherOrigin}sample-run.js" defer></script>`,
    ),
  );
  await expectBothWork(page);
  await expect(status(await nth(page, 2))).toContainText("Access-Control-Allow-Origin");
});

test("file://, with the files that site writes", async ({ page, site }) => {
  cli("site", `${site.folder}/disk/lib`);
  const others =
    '<sample-run src="lib/samples/smore.txt"></sample-run><sample-run program="x.js"></sample-run>';
  const path = site.put(
    "disk/page.html",
    html(INLINE + LIVE + others, '<script src="lib/sample-run.js"></script>'),
  );
  await page.goto(pathToFileURL(site.folder + path).href);
  await expectBothWork(page);
  for (const index of [2, 3])
    await expect(status(await nth(page, index))).toContainText("sample-run serve");
});

test("a sandboxed iframe", async ({ page, site }) => {
  const inner = site.page(INLINE + LIVE + REPLAY);
  await page.goto(
    site.page(
      `<iframe sandbox="allow-scripts" width="900" height="700" src="${inner}"></iframe>`,
      "",
    ),
  );
  await expectBothWork(page);
  await expect(status(await nth(page, 2))).toContainText(/sandboxed.*inline/);
  const live = await nth(page, 1);
  await button(live, "More").click();
  await button(live, "Copy link").click();
  await expect(live.element.getByRole("textbox", { name: "Link" })).toHaveValue(/embed\.html#v=1/);
});

test("a theme that re-parses the page and rebuilds every <pre>", async ({ page, site }) => {
  const theme = `<script>addEventListener("DOMContentLoaded", () => {
    document.body.innerHTML = "<main>" + document.body.innerHTML + "</main>";
    for (const pre of document.querySelectorAll('pre:not([data-variant="legacy"])')) pre.textContent = "rebuilt";
  })</script>`;
  await page.goto(site.page(INLINE + LIVE, `<script src="/sample-run.js"></script>${theme}`));
  await expectBothWork(page);
});

test("aggressive host CSS, and the script twice", async ({ page, site }) => {
  const css = `<style>* { font: italic 30px/3 serif !important; color: #060 !important; letter-spacing: 5px;
    text-transform: uppercase; text-align: right; box-sizing: border-box } pre, button, div { display: none }</style>`;
  await page.goto(site.page(INLINE + LIVE, SCRIPT + css + SCRIPT));
  await expect(page.locator(".poster").first()).toHaveCSS("text-transform", "none");
  await expectBothWork(page);
  await expect(page.locator(".xterm-rows").first()).toHaveCSS("font-size", "15px");
});

test("hidden tabs and closed <details>", async ({ page, site }) => {
  await page.goto(
    site.page(`<div hidden>${INLINE}</div><details><summary>Try</summary>${LIVE}</details>`),
  );
  await page
    .locator("sample-run")
    .first()
    .evaluate((element) => element.seek(3));
  await page.evaluate(() => document.querySelector("div").removeAttribute("hidden"));
  await expect(
    page.locator(".xterm-rows > div", { hasText: "2) Play rock, paper, scissors, lizard, spock" }),
  ).toBeVisible();
  await page.getByText("Try", { exact: true }).click();
  await expect(await nth(page, 1)).toMatchTranscript(sample(RUN));
});

test("single-page navigation leaves nothing running, and a move keeps the run", async ({
  page,
  host,
}) => {
  await page.addInitScript(() => {
    window.pendingFrames = new Set();
    const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
    window.requestAnimationFrame = (callback) => {
      const id = request((time) => pendingFrames.delete(id) && callback(time));
      pendingFrames.add(id);
      return id;
    };
    window.cancelAnimationFrame = (id) => pendingFrames.delete(id) && cancel(id);
  });
  const slow = REPLAY.replace(">", ' speed="0.001">');
  const terminal = await host(`<main>${slow}</main><aside></aside>`);
  await terminal.enter("Ada");
  await terminal.element.evaluate((element) => document.querySelector("aside").append(element));
  expect(await terminal.screenText()).toContain("Ada");
  await call(terminal, "play");
  const pendingFrames = () => page.evaluate(() => window.pendingFrames.size);
  expect(await pendingFrames()).toBeGreaterThan(0);
  await terminal.element.evaluate((element) => element.remove());
  await page.evaluate(() => history.pushState(null, "", "next"));
  await expect.poll(pendingFrames).toBe(0);
  await page.evaluate(
    (body) => Object.assign(document.body, { innerHTML: body }) && 0,
    INLINE + LIVE,
  );
  await expectBothWork(page);
});

test("reveal.js keeps its keys outside the element, and takes none inside", async ({
  page,
  site,
}) => {
  const dist = "node_modules/reveal.js/dist";
  const head = `${SCRIPT}<link rel="stylesheet" href="${site.put("reveal.css", readFileSync(`${dist}/reveal.css`))}">`;
  const deck = `<div class="reveal"><div class="slides"><section>${INLINE.replace(">", ' rows="16">')}</section><section>Two</section></div></div>
    <script src="${site.put("reveal.js", readFileSync(`${dist}/reveal.js`))}"></script><script>Reveal.initialize()</script>`;
  const terminal = await openTerminal(page, site.page(deck, head));
  await button(terminal, "Next prompt").click();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => terminal.screenText()).toBe(BANNER);
  await page.keyboard.type("N n F b.");
  expect(await terminal.screenText()).toBe(`${BANNER}N n F b.`);
  expect(await page.evaluate(() => [Reveal.getIndices().h, Reveal.isPaused()])).toEqual([0, false]);
  await page.mouse.click(5, 5);
  await page.keyboard.press("Space");
  expect(await page.evaluate(() => Reveal.getIndices().h)).toBe(1);
});

test("an embed takes neither the focus nor the scroll position", async ({ page, site }) => {
  const autoplay = REPLAY.replace(">", " autoplay>");
  await page.goto(
    site.page(`<input autofocus>${LIVE}${autoplay}<div style="height: 3000px"></div>`),
  );
  await expect(page.locator(".xterm-rows").last()).toContainText("Rana");
  await expect(page.locator("body > input")).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);
});

test("it follows the host's theme, its own attribute and its variables", async ({ host, page }) => {
  const terminal = await host(
    REPLAY,
    `${SCRIPT}<style>.night { background: oklch(0.2 0 0) }</style>`,
  );
  const frame = terminal.element.locator(".frame");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(frame).toHaveCSS("color-scheme", "light");
  await page.evaluate(() => document.documentElement.classList.add("night"));
  await expect(frame).toHaveCSS("color-scheme", "dark");
  await terminal.element.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(frame).toHaveCSS("color-scheme", "light");
  await page.addStyleTag({
    content: ":root { --sample-run-input: rgb(1, 2, 3) } ::part(controls) { order: 9 }",
  });
  await call(terminal, "seek", 1);
  await expect(frame.locator(".xterm-rows").getByText("Rana")).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(frame.locator(".bar")).toHaveCSS("order", "9");
});

test("embed.html works under a sub-path, and reports its height", async ({ page, site }) => {
  cli("site", `${site.folder}/course/p2`);
  const resize = `<script>onmessage = ({ data }) => {
    if (data.subject === "lti.frameResize") document.querySelector("iframe").height = data.height }</script>`;
  const src = `${site.otherOrigin}course/p2/embed.html?program=rps&src=samples/sample-run-1.txt`;
  const terminal = await openTerminal(
    page,
    site.page(`<iframe width="700" src="${src}"></iframe>`, resize),
  );
  const gap = async () =>
    (await page.locator("iframe").getAttribute("height")) -
    (await terminal.element.boundingBox()).height;
  await expect.poll(async () => Math.abs(await gap())).toBeLessThan(2);
  await expect(terminal).toMatchTranscript(sample(RUN));
  await expect.poll(async () => Math.abs(await gap())).toBeLessThan(2);
  expect(await call(terminal, "shareUrl")).toContain("/course/p2/embed.html#v=1");
});

test("the manual's HTML works as it is written", async ({ page, site }) => {
  cli("site", `${site.folder}/manual/sample-run`);
  const examples = examplesIn("docs/embedding.md", "html");
  expect(examples).toHaveLength(3);
  for (const [index, body] of examples.entries()) {
    const terminal = await openTerminal(page, site.put(`manual/${index}.html`, html(body, "")));
    expect(await terminal.screenText()).toContain(BANNER);
    await expect(terminal).toMatchTranscript(sample("sample-run-2"));
  }
});

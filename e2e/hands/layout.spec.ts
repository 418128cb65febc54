// Nothing moves, shrinks or gets covered.

import {
  answer,
  BANNER,
  button,
  call,
  expect,
  expectScreen,
  field,
  gap,
  hold,
  inline,
  isTouch,
  openTerminal,
  press,
  RUN,
  rows,
  rowWith,
  SCRIPT,
  screenAt,
  script,
  shoot,
  snippet,
  status,
  test,
} from "./hands.js";

const END = '<p id="end">End</p>';
const EIGHT_ROWS = snippet().replace(">", ' rows="8">');

/** Where the last paragraph is in the window, and in the page. */
const endInWindow = async (page) => Math.round((await page.locator("#end").boundingBox()).y);
const endInPage = (page) => page.locator("#end").evaluate((end) => end.offsetTop);
const heightOf = async (terminal) => (await terminal.element.boundingBox()).height;

/** Pixels between a row and the footer, which are negative if that covers it. */
async function roomBelow(terminal, text) {
  const row = await rowWith(terminal, text).last().boundingBox();
  const foot = await terminal.element.locator(".foot").boundingBox();
  return Math.round(foot.y - row.y - row.height);
}

/** Opens a page on a slow line: it has been read, down to `#end`, before its script comes. */
async function readEarly(page, url, scroll = () => {}) {
  const loader = hold(page, "**/sample-run.js");
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(
    () => performance.now() - performance.getEntriesByType("paint")[0]?.startTime > 1500,
  );
  await page.evaluate(scroll);
  const before = await endInWindow(page);
  await (await loader).continue();
  await expect(page.locator("sample-run")).toHaveJSProperty("state", "static");
  return before;
}

test("type stays at the host's size, and the page in place, whatever its <pre> is like", async ({
  page,
  site,
}) => {
  const css = `<style>pre { max-height: 400px; overflow: auto; padding: 12px; font: 15px/1.4 monospace }
    .large pre { font-size: 27px }</style>`;
  const short = inline("rps", "A: [[1]]\nB\n", 'check="/"');
  const body = `${short}${snippet()}<div class="large">${short}</div>${END}`;
  await page.goto(site.page(body, css));
  const bare = await endInPage(page);
  const terminal = await openTerminal(page, site.page(body, css + SCRIPT));
  for (const [index, size] of ["15px", "15px", "27px"].entries()) {
    await expect(page.locator(".poster").nth(index)).toHaveCSS("font-size", size);
  }
  expect(Math.abs((await endInPage(page)) - bare)).toBeLessThan(18);
  // The controls grow with the type, as far as there is room.
  const last = page.locator("sample-run").last();
  await last.scrollIntoViewIfNeeded();
  await expect(last.getByRole("button", { name: "Try it" })).toBeInViewport({ ratio: 1 });
  if (!isTouch()) await expect(last.locator(".bar")).toHaveCSS("font-size", "18.9px");
  await page.locator("#end").scrollIntoViewIfNeeded();
  await shoot(page, "sizes");
  await call(terminal, "seek", 0);
  await expect(rows(terminal)).toHaveCSS("font-size", "15px");
});

test("every line of a snippet is drawn in the same size", async ({ page, site }) => {
  const css = "<style>pre { overflow: auto; padding: 12px; font: 15px/1.4 monospace }</style>";
  await readEarly(page, site.page(snippet() + END, css + SCRIPT));
  await expect(page.locator(".poster")).toHaveCSS("font-size", "15px");
  const heights = await page.locator(".poster span").evaluateAll((spans) =>
    spans.flatMap((span) => {
      const range = new Range();
      range.selectNodeContents(span.firstChild);
      return [...range.getClientRects()].map(({ height }) => Math.round(height));
    }),
  );
  expect([...new Set(heights)]).toHaveLength(1);
});

test("with rows, no state moves the page", async ({ host, page }) => {
  const terminal = await host(EIGHT_ROWS + END);
  const before = await endInPage(page);
  await press(button(terminal, "Next"));
  await expectScreen(terminal, screenAt(RUN, 1));
  expect(await endInPage(page), "in a replay").toBe(before);
  await press(button(terminal, "Try it"));
  await expect(terminal.element).toHaveJSProperty("state", "waiting");
  expect(await endInPage(page), "live").toBe(before);
  await page.keyboard.press("Control+d");
  await expect(status(terminal)).toContainText("exit code 1");
  await shoot(page, "rows-ended");
  expect(await endInPage(page), "at the end").toBe(before);
});

test("a snippet that is being read gets its rows only once it is out of sight", async ({
  page,
  site,
}) => {
  // As in Safari, the browser does not make up for what shrinks above.
  const head = `${SCRIPT}<style>* { overflow-anchor: none }</style>`;
  const url = site.page(EIGHT_ROWS + END + gap(3000), head);
  const before = await readEarly(page, url, () => scrollTo(0, 500));
  expect(Math.abs((await endInWindow(page)) - before), "as the script comes").toBeLessThan(18);
  const terminal = await openTerminal(page);
  await call(terminal, "seek", 99);
  await expect(rowWith(terminal, "Player 1, enter")).toBeAttached();
  expect(await heightOf(terminal), "as it is used").toBeGreaterThan(600);

  const scrolled = await page.locator("#end").evaluate((end) => {
    scrollTo(0, end.offsetTop + 100);
    return Math.round(end.getBoundingClientRect().top);
  });
  await expect(terminal.element.locator(".xterm-rows > div")).toHaveCount(8);
  expect(Math.abs((await endInWindow(page)) - scrolled), "as it shrinks").toBeLessThanOrEqual(1);
});

test("where the page cannot scroll, a late script applies the rows at once", async ({
  page,
  site,
}) => {
  const slide = `<div style="position: fixed; inset: 0">${EIGHT_ROWS}${END}</div>`;
  await readEarly(page, site.page(slide));
  await expect(page.locator("#end")).toBeInViewport();
});

test("after a replay, a turned phone or a smaller window leaves nothing over the page", async ({
  game,
  page,
}) => {
  await press(page.getByRole("button", { name: "Sample Run 1" }));
  await expect(button(game, "Pause")).toBeVisible();
  await page.setViewportSize({ width: 640, height: 360 });
  await shoot(page, "turned");
  await press(page.getByRole("button", { name: "Lizard-Spock" }));
  await expect(game.element).toHaveAttribute("program", "rps-smore");
});

test("the first press after a run has ended is not lost", async ({ game, page }) => {
  await answer(game, "Ada", "Bo", "3");
  await expect(status(game)).toContainText("exit code 0");
  await shoot(page, "game-over");
  await press(button(game, "Restart"));
  await expectScreen(game, BANNER);
});

test("no button floats over the current prompt of a tall sample", async ({ host, page }) => {
  const terminal = await host(gap(200) + snippet() + gap(900));
  await press(button(terminal, "Try it"));
  await page.keyboard.type("Ada\nBo\n1\nr\nr\nr\nr\nr\nr\n1\nr\nr\nr\n");
  await expect(rowWith(terminal, "Bo, enter your move")).toHaveCount(5);
  await expect(button(terminal, "Back to the sample")).toBeInViewport();
  await expect.poll(() => roomBelow(terminal, "Bo, enter")).toBeGreaterThanOrEqual(0);
  await expect(rowWith(terminal, "Bo, enter").last()).toBeInViewport();
  await shoot(page, "tall");
});

test("a footer that grows at the window's edge leaves the prompt in view", async ({
  host,
  site,
  page,
}) => {
  const program = script(
    site,
    "many.js",
    `io.write("1\\n2\\n3\\nPick: ");
    await io.readLine({ answers: Array.from({ length: 30 }, (_, n) => "no. " + n) });`,
  );
  const above = gap(page.viewportSize().height - 120);
  const terminal = await host(above + inline(program, "1\n2\n3\nPick: [[no. 1]]\n"));
  await press(button(terminal, "no. 1"));
  await expect(button(terminal, "no. 29")).toBeAttached();
  await expect.poll(() => roomBelow(terminal, "Pick:")).toBeGreaterThanOrEqual(0);
  await expect(rowWith(terminal, "Pick:")).toBeInViewport();
});

test("the footer of a run that is coming into view leaves its text alone", async ({
  host,
  site,
  page,
}) => {
  const program = script(site, "hello.js", 'io.write("Hello\\n");');
  const above = gap(page.viewportSize().height - 80);
  const terminal = await host(`${above}<sample-run program="${program}"></sample-run>`);
  await expect(status(terminal)).toContainText("exit code 0");
  await expect(rowWith(terminal, "Hello")).toBeVisible();
  expect(await roomBelow(terminal, "Hello")).toBeGreaterThanOrEqual(0);
});

test("in an iframe as tall as its sample, the field is beside the prompt, and nothing bounces", async ({
  page,
  site,
}) => {
  const frame = `<iframe src="${site.page(snippet())}" style="width: 98%; height: 1000px"></iframe>`;
  const terminal = await openTerminal(page, site.page(frame, ""));
  await press(button(terminal, "Rana Makki").first());
  await expect(terminal.element).toHaveJSProperty("state", "waiting");
  await page.evaluate(() => {
    window.scrolls = 0;
    addEventListener("scroll", () => window.scrolls++);
  });
  await page.keyboard.type("Ada\nBo\n", { delay: 50 });
  const prompt = await rowWith(terminal, "Choice").boundingBox();
  const near = isTouch() ? field(terminal) : button(terminal, "Back to the sample");
  await expect.poll(async () => (await near.boundingBox()).y - prompt.y).toBeLessThan(60);
  expect(await page.evaluate("scrolls")).toBe(0);
  await shoot(page, "iframe");
});

test("tight rows cut no underscore", async ({ host }) => {
  const picture = async (line) => {
    const terminal = await host(`<sample-run><pre>${line}\nx\nx\nx\n</pre></sample-run>`);
    await call(terminal, "seek", 99);
    return terminal.element.locator(".mount").screenshot();
  };
  expect((await picture("a____b")).equals(await picture("a    b"))).toBe(false);
});

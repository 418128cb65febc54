// A sample keeps its place in a long page. Every test measures positions.

import {
  BANNER,
  button,
  call,
  expect,
  html,
  openTerminal,
  REPLAY,
  rowWith,
  SCRIPT,
  sample,
  screenAt,
  screenOf,
  snippet,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const TALL = snippet(sample("sample-run-3"));
const SHORT =
  '<sample-run program="/greet.js"><pre>Hello!\nName: [[Ada]]\nAge: [[]]\nBye, Ada\n</pre></sample-run>';
const GREET = `export default async (io) => {
  io.write("Hello!\\nName: "); const name = await io.readLine();
  io.write("Age: "); await io.readLine(); io.write("Bye, " + name + "\\n".repeat(name.length - 2)); };`;
const COURSE_CSS = `<style>* { margin: 0 } body { font: 16px/1.5 sans-serif; max-width: 760px; padding: 12px }
  p, pre { margin-bottom: 16px } pre { padding: 16px; font: 14px/1.45 monospace; overflow: auto }</style>`;
const PROSE = "<p>Read the whole of this section before you start.</p>";
/** The height of a line of the page's text. */
const LINE = 18;

const nth = (page, index) =>
  openTerminal(page, undefined, { element: `sample-run >> nth=${index}` });
const topOf = (page, id) =>
  page.evaluate((id) => document.getElementById(id).getBoundingClientRect().top + scrollY, id);

for (const [name, css, width] of [
  ["an unstyled page", "", 1280],
  ["a course's page on a phone", COURSE_CSS, 360],
]) {
  test(`snippets keep their size in every state, in ${name}`, async ({ page, site }) => {
    site.put("greet.js", GREET);
    await page.setViewportSize({ width, height: 700 });
    const body = `${[snippet(), TALL, SHORT].map((each) => PROSE + each).join("")}<p id="end">End</p>`;
    await page.goto(site.page(body, css));
    const bare = await topOf(page, "end");
    const expectInPlace = async () =>
      expect(Math.abs((await topOf(page, "end")) - bare)).toBeLessThanOrEqual(LINE);
    await page.goto(site.page(body, css + SCRIPT));
    const terminals = [await nth(page, 0), await nth(page, 1), await nth(page, 2)];
    await expectInPlace();
    for (const step of [["seek", 1], ["seek", 99], ["seek", 0], ["takeOver"]]) {
      for (const terminal of terminals) await call(terminal, ...step);
      await expectInPlace();
    }
    await terminals[2].enter("A long name", "");
    await expect(rowWith(terminals[2], "Hello!")).toBeVisible();
    expect(await topOf(page, "end")).toBeGreaterThan(bare + 5 * LINE);
    await button(terminals[2], "Back to the sample").click();
    expect(await call(terminals[2], "state")).toBe("static");
    await expectInPlace();
  });
}

test("with src, the size holds, and an anchor and a reload land in place", async ({
  page,
  site,
}) => {
  // As in Safari, the browser does not make up for what grows above.
  const css = "<style>* { overflow-anchor: none }</style>";
  const url = site.page(`${REPLAY}<h2 id="next">Next</h2>${PROSE.repeat(99)}`, SCRIPT + css);
  const loaded = () => expect(page.locator(".poster")).toContainText("Congratulations");
  const place = async () => (await page.locator("#next").boundingBox()).y;
  await page.route("**/*.txt", async (route) => {
    await page.waitForFunction(() => document.readyState === "complete");
    await route.continue();
  });
  await page.goto(`${url}#next`);
  await loaded();
  await expect.poll(place).toBeCloseTo(0, -1);
  await page.evaluate(() => scrollBy(0, 300));
  await page.reload();
  await loaded();
  await expect.poll(place).toBeCloseTo(-300, -1);

  const [terminal, before] = [await nth(page, 0), await topOf(page, "next")];
  for (const step of [["seek", 3], ["takeOver"]]) {
    await call(terminal, ...step);
    expect(await topOf(page, "next")).toBeCloseTo(before, -1);
  }
});

test("in a tall sample the controls, the current line and messages stay in view", async ({
  host,
  page,
}) => {
  await page.setViewportSize({ width: 800, height: 400 });
  const terminal = await host(PROSE.repeat(5) + TALL + PROSE.repeat(30));
  await button(terminal, "Next prompt").click();
  await page.keyboard.press("End");
  await expect(rowWith(terminal, "Thanks for playing")).toBeInViewport();
  await expect(button(terminal, "Play")).toBeInViewport();
  await page.keyboard.press("Home");
  await expect(rowWith(terminal, "Player 1, enter")).toBeInViewport();
  await terminal.enter(null);
  await expect(status(terminal)).toContainText("exit code 1");
  await expect(status(terminal)).toBeInViewport({ ratio: 1 });
});

test("Space and the arrows scroll the page until the controls are used", async ({ host, page }) => {
  const terminal = await host(TALL + PROSE.repeat(50));
  await terminal.element.locator(".poster").click({ position: { x: 600, y: 20 } });
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(300);
  expect(await call(terminal, "state")).toBe("static");
});

test("the menu and the browser's search lead back to the whole text, shown once", async ({
  host,
}) => {
  const terminal = await host(snippet());
  const text = terminal.element.locator(".poster");
  const showByMenu = async () => {
    await button(terminal, "More").click();
    await button(terminal, "Show the whole text").click();
  };
  for (const show of [showByMenu, () => text.dispatchEvent("beforematch")]) {
    await call(terminal, "seek", 2);
    await show();
    await expect(text.getByText("Congratulations")).toBeVisible();
    await expect(terminal.element.locator(".screen")).toBeHidden();
    expect(await terminal.screenText()).toBe(screenOf(RUN));
  }
});

test("a click on a typed line takes over there, and a drag selects", async ({ host, page }) => {
  const terminal = await host(snippet());
  const typed = await button(terminal, "David Cao").boundingBox();
  await page.mouse.move(typed.x + 2, typed.y + 6);
  await page.mouse.down();
  await page.mouse.move(typed.x + typed.width - 2, typed.y + 6);
  await page.mouse.up();
  expect(await page.evaluate(() => String(getSelection()))).toContain("avid Ca");
  expect(await call(terminal, "state")).toBe("static");

  await page.mouse.click(600, typed.y);
  await button(terminal, "David Cao").click();
  await page.keyboard.type("Bo");
  await expect.poll(() => terminal.screenText()).toBe(`${screenAt(RUN, 1)}Bo`);
  const live = await rowWith(terminal, "Player 2").boundingBox();
  expect(Math.abs(live.y - typed.y)).toBeLessThan(3);

  await call(terminal, "restart");
  await terminal.element.locator(".rest b").nth(2).click();
  expect([await terminal.screenText(), await call(terminal, "state")]).toEqual([
    screenAt(RUN, 3),
    "waiting",
  ]);
  await rowWith(terminal, "Player 1").getByText("Rana Makki").click();
  await expect.poll(() => terminal.screenText()).toBe(BANNER);
});

test("a take-over far down leaves the page in place, also while a script reads the screen", async ({
  host,
  page,
}) => {
  const terminal = await host(`${snippet()}<div style="height: 2000px"></div>`);
  await page.evaluate(() => scrollTo(0, 400));
  await terminal.element.evaluate((element) =>
    Promise.all([element.seek(8), element.takeOver(), element.screenText()]),
  );
  await expect(rowWith(terminal, "enter your move").last()).toBeInViewport();
  expect(await page.evaluate("scrollY")).toBe(400);
});

test("the keyboard reaches an Enter alone, which shows but is not copied", async ({
  host,
  site,
  page,
}) => {
  site.put("greet.js", GREET);
  const terminal = await host(SHORT);
  expect(await terminal.element.locator(".poster").innerText()).toBe(
    "Hello!\nName: Ada\nAge: \nBye, Ada\n",
  );
  await button(terminal, "Try it").focus();
  for (const key of ["Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  await expect(button(terminal, "↵")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type("36");
  await expect.poll(() => terminal.screenText()).toBe("Hello!\nName: Ada\nAge: 36");
});

test("the static text has every cleared screen, and a rewritten line's last state", async ({
  host,
}) => {
  const text = "one\n[[:u+001B]][2J10%[[:u+000D]]99%\n[[:u+001B]][2Jthree\n";
  const terminal = await host(`<sample-run><pre>${text}</pre></sample-run>`);
  expect(await terminal.screenText()).toBe("one\n99%\nthree\n");
  await expect(terminal.element.getByRole("separator")).toHaveCount(2);
  expect(await call(terminal, "duration")).toBe(3);
});

test("a browser that is too old keeps the text, and says so", async ({ page, site }) => {
  await page.addInitScript(() => delete Document.prototype.adoptedStyleSheets);
  await page.goto(site.put("old.html", html(snippet())));
  await expect(page.locator("sample-run")).toContainText("too old");
  expect(await page.locator("pre").innerText()).toBe(screenOf(RUN));
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("Restart stays where it is, and empties the field", async ({ game, page }) => {
    await game.enter(null);
    const field = game.element.getByRole("textbox", { name: "Input", exact: true });
    await field.fill("draft");
    const focused = await button(game, "Restart").boundingBox();
    await field.blur();
    expect(await button(game, "Restart").boundingBox()).toEqual(focused);
    await field.focus();
    await page.touchscreen.tap(focused.x + 9, focused.y + 9);
    await expect.poll(() => game.screenText()).toBe(BANNER);
    await expect(field).toHaveValue("");
    for (const box of await game.element.locator("textarea, .field input").all()) {
      await expect(box).toHaveCSS("font-size", "16px");
    }
  });

  test("a swipe on the terminal scrolls a scrolling host", async ({ host, page, context }) => {
    const terminal = await host(
      `<main style="height: 500px; overflow: auto"><div>${TALL}</div></main>`,
    );
    await call(terminal, "seek", 1);
    const session = await context.newCDPSession(page);
    const touch = (type, y) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 300, y }] : [] });
    await touch("touchStart", 400);
    for (let y = 380; y > 100; y -= 20) await touch("touchMove", y);
    await touch("touchEnd");
    await expect
      .poll(() => page.locator("main").evaluate((main) => main.scrollTop))
      .toBeGreaterThan(200);
  });
});

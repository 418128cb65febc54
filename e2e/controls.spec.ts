// The controls and messages say what is so.

import { readFileSync } from "node:fs";
import {
  BANNER,
  button,
  call,
  drop,
  expect,
  inputsOf,
  openTerminal,
  REPLAY,
  sample,
  screenAt,
  screenOf,
  snippet,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const cast = (events, width = 20, height = 4) =>
  [{ version: 2, width, height }, ...events].map((line) => JSON.stringify(line)).join("\n");

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a link to an opened file is given only if the program repeats it", async ({ game, page }) => {
  const frame = game.element.locator(".frame");
  await drop(frame, "other.txt", "Guess: [[4]]\nRight!\n");
  await expect(status(game)).toContainText("Opened");
  await button(game, "More").click();
  await button(game, "Copy link").click();
  await expect(status(game)).toContainText("A link would not show this run");
  await drop(frame, "same.txt", readFileSync(sample(RUN)));
  await expect(status(game)).toContainText("Opened");
  const reopened = await openTerminal(page, await call(game, "shareUrl"));
  expect(await reopened.screenText()).toBe(screenOf(RUN));
  await expect(page.locator("header")).toContainText(/run of rps[\s\S]*press Enter.*one letter/);
});

test("the menu has the arrows and Escape, and its items fit the moment", async ({ host, page }) => {
  const terminal = await host(snippet());
  await call(terminal, "seek", 1);
  await terminal.enter();
  await button(terminal, "More").click();
  await expect(button(terminal, "End input")).toBeVisible();
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(button(terminal, "Copy as text")).toBeFocused();
  expect(await call(terminal, "state")).toBe("waiting");
  await page.keyboard.press("Escape");
  await expect(button(terminal, "Copy link")).toHaveCount(0);
  await expect(button(terminal, "More")).toBeFocused();

  await call(terminal, "restart");
  await page.clock.install();
  await button(terminal, "More").click();
  await button(terminal, "Copy as text").click();
  await expect(status(terminal)).toHaveText("Text copied.");
  expect(await clipboard(page)).toBe(screenOf(RUN));
  await expect(button(terminal, "End input")).toHaveCount(0);
  await page.clock.fastForward(5000);
  await expect(status(terminal)).toHaveText("");
});

test("a stray letter after Play loses nothing for good", async ({ game, page }) => {
  await game.enter(...inputsOf(RUN).slice(0, 4));
  await button(game, "Play").click();
  await page.keyboard.type("x");
  await button(game, "Back to your run").click();
  expect([await game.screenText(), await call(game, "state")]).toEqual([
    screenAt(RUN, 4),
    "waiting",
  ]);
});

test("a held slider holds, and a double click keeps the focus", async ({ host, page }) => {
  const terminal = await host(REPLAY);
  await call(terminal, "play");
  await terminal.element.getByRole("slider").hover();
  await page.mouse.down();
  const times = await terminal.element.evaluate(async (element) => {
    const times = new Set();
    for (const _ of Array(5))
      times.add((await new Promise(requestAnimationFrame)) && element.currentTime);
    return times.size;
  });
  expect(times).toBe(1);
  await page.mouse.up();
  await call(terminal, "seek", 0);
  await button(terminal, "Try it").dblclick();
  await page.keyboard.type("Al");
  expect(await terminal.screenText()).toBe(`${BANNER}Al`);
});

test("output keeps the scroll position and the selection", async ({ host, page, site }) => {
  const code = `export default async (io) => { window.io = io;
    for (let n = 0; n < 40; n++) io.write("line" + n + "\\n"); await io.readLine(); }`;
  const terminal = await host(`<sample-run program="${site.put("more.js", code)}"></sample-run>`);
  const rows = terminal.element.locator(".xterm-rows > div");
  await expect(terminal.element.locator(".scrollbar.vertical")).toHaveCSS("opacity", "1");
  await call(terminal, "focus");
  await page.keyboard.press("Shift+PageUp");
  await expect(rows.first()).toHaveText("line0");
  const { x, y } = await rows.first().boundingBox();
  await page.mouse.dblclick(x + 9, y + 9);
  await page.evaluate(() => io.write("later\n"));
  expect(await terminal.screenText()).toContain("later");
  await expect(rows.first()).toHaveText("line0");
  await page.keyboard.press("Control+c");
  expect(await clipboard(page)).toBe("line0");
  await page.keyboard.type("x");
  await expect(rows.last()).toHaveText("x");
});

test("a slow src says so, a silent one fails, and either can be tried again", async ({
  page,
  site,
}) => {
  await page.clock.install();
  await page.route("**/*.txt", () => {}, { times: 1 });
  await page.goto(site.page(REPLAY));
  await expect(page.getByRole("status")).toContainText("Loading /samples/sample-run-1.txt");
  await expect(async () => {
    await page.clock.fastForward(21_000);
    await expect(page.getByRole("status")).toContainText("nothing came", { timeout: 100 });
  }).toPass();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("Congratulations")).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("");
});

test("a sample that fails on the demo page starts no game", async ({ game, page }) => {
  await page.route("**/*.txt", (route) => route.fulfill({ status: 404 }));
  await page.getByRole("button", { name: "Sample Run 2" }).click();
  await expect(status(game)).toContainText("not found");
  expect([await game.screenText(), await call(game, "state")]).toEqual(["", "failed"]);
});

test("what is no transcript is named for what it is", async ({ game, host }) => {
  for (const [name, content, message] of [
    ["main.cpp", "[[nodiscard]] int f();", "source code"],
    ["page.html", "<p>Hi", "a web page"],
    ["data.txt", '{"a": 1}', "JSON"],
    ["spec.pdf", Buffer.from("%PDF-1.7\n\xe2\xe3", "latin1"), "a PDF"],
  ]) {
    await drop(game.element.locator(".frame"), name, content);
    await expect(status(game)).toContainText(`${name}: ${message}`);
  }
  const rebuilt = await host(
    '<sample-run program="rps"><div><table><td>Hi</table></div></sample-run>',
  );
  await expect(status(rebuilt)).toContainText('data-variant="legacy"');
});

test("a cast that moves the cursor has a terminal's text, and fits a low window", async ({
  page,
  site,
}) => {
  const drawing = "one\r\ntwo\x1b[A\x1b[9Gthree\x1b[2J\x1b[Htop\x1b[30;1Hbottom";
  const src = site.put("roam.cast", cast([[1, "o", drawing]], 80, 30));
  await page.setViewportSize({ width: 1366, height: 657 });
  const terminal = await openTerminal(page, `/?src=${src}`);
  expect(await terminal.screenText()).toBe(`one     three\ntwo\ntop${"\n".repeat(29)}bottom`);
  await call(terminal, "seek", 99);
  await drop(terminal.element.locator(".frame"), "bad.txt", "[[");
  await expect(status(terminal)).toContainText("bad.txt");
  await expect(status(terminal)).toBeInViewport({ ratio: 1 });
  await call(terminal, "seek", 99);
  await expect(terminal.element.locator(".xterm-rows").getByText("bottom")).toBeInViewport();
});

test("the demo page keeps its run over a reload, and helps with the moves", async ({
  game,
  page,
}) => {
  await page.getByRole("button", { name: "Lizard-Spock" }).click();
  await expect(page.locator("header kbd")).toHaveText(["r", "p", "s", "l", "k"]);
  await game.enter("A", "B", "2", "Rock");
  await expect(page.locator("#tip")).toContainText("type r, not rock");
  const screen = await game.screenText();
  await page.reload();
  await expect.poll(() => game.screenText()).toBe(screen);
  await expect(page.getByRole("button", { pressed: true })).toHaveText("Lizard-Spock");
  await page.setViewportSize({ width: 1920, height: 1080 });
  await expect(game.element.locator(".xterm-rows")).toHaveCSS("font-size", /^2[4-9]/);
});

test("theme colours embed.html's page", async ({ page }) => {
  await page.goto("/embed.html?theme=dark");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 16, 19)");
});

test("an input method's text is right after any key, and so is text without one", async ({
  game,
  page,
  context,
}) => {
  const session = await context.newCDPSession(page);
  const keys = ["ArrowUp", "Control+ArrowLeft", "Control+Home", "Control+a"];
  for (const [index, text] of [..."王小明李华"].entries()) {
    await session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
    await session.send("Input.insertText", { text });
    if (keys[index]) await page.keyboard.press(keys[index]);
  }
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.insertText("!");
  await expect.poll(() => game.screenText()).toBe(`${BANNER}王小明李华!`);
});

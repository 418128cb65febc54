import { BANNER, call, expect, inputsOf, LIVE, paste, screenOf, status, test } from "./fixtures.js";

const FAMILY = "👨‍👩‍👧";
const LONG = "0123456789".repeat(16);
const times = (count, key) => Array(count).fill(key);

/** Strings in arrays are text; other strings are keys. */
async function perform(page, steps) {
  for (const step of steps) {
    if (step[0] === LONG) await page.keyboard.insertText(LONG);
    else if (Array.isArray(step)) await page.keyboard.type(step[0]);
    else await page.keyboard.press(step);
  }
}

const EDITS = [
  [
    "Backspace by whole character",
    [[`a漢e\u0301${FAMILY}`], ...times(3, "Backspace"), ["b"]],
    "ab",
  ],
  ["Delete by whole character", [[`${FAMILY}漢éz`], "Home", ...times(3, "Delete")], "z"],
  ["never into the prompt", [["ab"], ...times(5, "Backspace"), "ArrowLeft", ["c"]], "c"],
  ["across wrapped rows", [[LONG], ...times(157, "Backspace"), ["x"]], "012x"],
  ["Home in a wrapped line", [[LONG], "Home", ["<"], "End", [">"]], `<${LONG}>`],
  ["Left and Right", [["a漢c"], "ArrowLeft", "ArrowLeft", ["1"], "ArrowRight", ["2"]], "a1漢2c"],
  ["Ctrl+U", [["wrong!"], "ArrowLeft", "Control+u", ["Ada"]], "Ada!"],
  ["a word at a time", [["one two three "], "Control+Backspace", "Alt+Backspace"], "one "],
  ["Ctrl+D only on an empty line", [["a"], "Control+d", ["b"]], "ab"],
  [
    "other keys type nothing",
    [["a"], "ArrowUp", "ArrowDown", "Escape", "F2", "Insert", "PageUp", "Control+b", "Alt+x"],
    "a",
  ],
];

test("the keys edit the line", async ({ game, page }) => {
  for (const [name, steps, line] of EDITS) {
    await call(game, "restart");
    await perform(page, steps);
    expect(await game.screenText(), name).toBe(BANNER + line);
    await page.keyboard.press("Enter");
    expect(await game.screenText(), name).toBe(`${BANNER}${line}\n\nPlayer 2, enter your name: `);
    expect((await call(game, "transcript")).turns[0].input, name).toBe(line);
  }
});

for (const [name, start, ending] of [
  ["LF", "", "\n"],
  ["CRLF and a byte-order mark", "\ufeff", "\r\n"],
]) {
  test(`a paste with ${name} gives the screen of typing @firefox`, async ({ game, page }) => {
    await page.keyboard.press("Shift");
    await game.element.locator(".screen").click();
    await paste(page, start + inputsOf("sample-run-3").join(ending) + ending);
    await expect.poll(() => game.screenText()).toBe(screenOf("sample-run-3"));
  });
}

test("keys typed while the program is busy are echoed at their prompts", async ({ site, page }) => {
  const code = `export default async (io) => {
    await new Promise((go) => { window.go = go; });
    for (const prompt of ["1: ", "2: ", "3: "]) { io.write(prompt); await io.readLine(); } };`;
  await page.goto(
    site.page(`<sample-run autofocus program="${site.put("slow.js", code)}"></sample-run>`),
  );
  await page.waitForFunction(() => window.go);
  await page.keyboard.type("a\nb\nc");
  await page.evaluate(() => window.go());
  const screen = () => page.locator("sample-run").evaluate((element) => element.screenText());
  await expect.poll(screen).toBe("1: a\n2: b\n3: c");
});

test("control characters in a paste are no commands", async ({ game, page }) => {
  await paste(page, "a\x1b[2J\x1b]0;owned\x07\x03\x04\x08\x9bb");
  await expect.poll(() => game.screenText()).toBe(`${BANNER}ab`);
  expect(await call(game, "state")).toBe("waiting");
});

test("a paste of 1 MB is taken, and a longer one refused", async ({ game, page }) => {
  await paste(page, "x".repeat(2 ** 20 + 1));
  await expect(status(game)).toContainText("1 MB");
  expect(await game.screenText()).toBe(BANNER);
  await paste(page, `${"x".repeat(2 ** 20 - 1)}\n`);
  await expect.poll(() => game.screenText()).toMatch(/xx\n\nPlayer 2, enter your name: $/);
});

test("an IME's text is typed once, when it is committed", async ({ game, page, context }) => {
  const session = await context.newCDPSession(page);
  for (const text of ["k", "か", "かん"]) {
    await session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  }
  expect(await game.screenText()).toBe(BANNER);
  await session.send("Input.insertText", { text: "漢" });
  await expect.poll(() => game.screenText()).toBe(`${BANNER}漢`);
  await page.keyboard.press("Enter");
  expect((await call(game, "transcript")).turns[0].input).toBe("漢");
});

test("Ctrl+C copies a selection, and otherwise interrupts", async ({ game, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const box = await game.element
    .locator(".xterm-rows > div", { hasText: "Player 1" })
    .boundingBox();
  await page.mouse.dblclick(box.x + 20, box.y + 10);
  await page.keyboard.press("Control+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Player");
  expect(await call(game, "state")).toBe("waiting");

  await page.mouse.click(box.x + 400, box.y + 100);
  await page.keyboard.press("Control+c");
  await expect(status(game)).toContainText("Interrupted");
  await page.keyboard.type("ignored");
  expect(await game.screenText()).toBe(BANNER);
});

test("the browser keeps its shortcuts, and Tab leaves", async ({ host, page }) => {
  const terminal = await host(`${LIVE}<a href="#">after</a>`);
  await terminal.enter();
  await page.evaluate(() => {
    window.events = [];
    addEventListener("keydown", (event) => window.events.push(event), true);
  });
  for (const key of [
    "Control+f",
    "Control+r",
    "Control+l",
    "F5",
    "Alt+d",
    "Control+=",
    "Tab",
    "Tab",
  ]) {
    await page.keyboard.press(key);
  }
  expect(
    await page.evaluate(() => window.events.filter((event) => event.defaultPrevented).length),
  ).toBe(0);
  await expect(page.getByRole("link")).toBeFocused();
  expect(await terminal.screenText()).toBe(BANNER);
});

test("typed text is red and bold, and output is neither", async ({ game }) => {
  await game.enter("Ada");
  const rows = game.element.locator(".xterm-rows");
  await expect(rows.getByText("Ada")).toHaveCSS("color", "rgb(196, 0, 0)");
  await expect(rows.getByText("Ada")).toHaveCSS("font-weight", "700");
  await expect(rows.getByText("Player 2")).toHaveCSS("color", "rgb(31, 35, 40)");
  await expect(rows.getByText("Player 2")).toHaveCSS("font-weight", "400");
});

test("the terminal fits its container, and a resize in mid-line loses nothing", async ({
  host,
  page,
}) => {
  const terminal = await host(`<div style="width: 700px; height: 400px">${LIVE}</div>`);
  await terminal.enter();
  await perform(page, [[LONG], "ArrowLeft"]);
  for (const width of [300, 20, 500]) {
    await page
      .locator("body > div")
      .evaluate((div, width) => div.style.setProperty("width", `${width}px`), width);
    const drawn = async () => (await terminal.element.locator(".xterm-screen").boundingBox()).width;
    await expect.poll(async () => Math.abs((await drawn()) - width)).toBeLessThan(45);
  }
  await page.keyboard.type("x");
  expect(await terminal.screenText()).toBe(`${BANNER}${LONG.slice(0, -1)}x9`);
  expect((await terminal.element.boundingBox()).height).toBe(400);
});

test("rows sets the number of rows", async ({ host }) => {
  const terminal = await host('<sample-run program="rps" rows="7"></sample-run>');
  await expect(terminal.element.locator(".xterm-rows > div")).toHaveCount(7);
});

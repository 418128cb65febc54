// Keys that mean something else than typing, and messages that must fit what happened.

import {
  answer,
  button,
  drop,
  expect,
  expectScreen,
  greeting,
  openTerminal,
  press,
  RUN,
  rows,
  rowWith,
  screenAt,
  shoot,
  snippet,
  status,
  test,
} from "./hands.js";

test("Space plays after a press on a control, and a copy of the page has none of them", async ({
  host,
  page,
}) => {
  const terminal = await host(`<p>Before</p>${snippet()}`);
  await page.keyboard.press("ControlOrMeta+a");
  expect(await page.evaluate(() => String(getSelection()))).not.toMatch(/Try it|1×|Click a/);
  await press(button(terminal, "Next"));
  await expectScreen(terminal, screenAt(RUN, 1));
  await page.keyboard.press("Space");
  await expect(button(terminal, "Pause")).toBeVisible();
});

test("Ctrl+A and Ctrl+C do not stop the run, and Ctrl+C alone does", async ({ game, page }) => {
  await answer(game);
  for (const key of ["Control+a", "Control+c"]) await page.keyboard.press(key);
  await answer(game, "Ada");
  await expect(rowWith(game, "Player 2")).toBeVisible();
  await page.keyboard.press("Control+c");
  await expect(status(game)).toContainText("Interrupted");
});

test("a picture and a Word document are named as such, until the next action", async ({
  host,
  page,
}) => {
  const terminal = await host(snippet());
  for (const [name, start, kind] of [
    ["run.png", "\x89PNG\r\n", "a picture, not text"],
    ["run.docx", "PK\x03\x04\x14\0", "a Word document"],
  ]) {
    await drop(terminal.element.locator(".frame"), name, Buffer.from(start, "latin1"));
    await expect(status(terminal)).toContainText(`${name}: ${kind}`);
    await expect(status(terminal)).toBeInViewport();
  }
  await shoot(page, "docx");
  await press(button(terminal, "Next"));
  await expect(status(terminal)).toHaveText("");
});

test("a cast whose keys were never echoed plays without a message", async ({ host, site }) => {
  const events = [
    { version: 2, width: 40, height: 4 },
    [0.1, "o", "Key? "],
    [0.2, "i", "x\r"],
    [0.3, "o", "done"],
  ];
  const src = site.put("unechoed.cast", events.map((each) => JSON.stringify(each)).join("\n"));
  const terminal = await host(`<sample-run src="${src}"></sample-run>`);
  await expect(status(terminal)).toHaveText("");
  await press(button(terminal, "Play"));
  await expect(rows(terminal)).toContainText("Key? done");
  await expect(status(terminal)).toHaveText("");
});

test("the tip names only a letter that the game takes", async ({ game, page }) => {
  await answer(game, "Ada", "Bo", "1", "lizard");
  await expect(rows(game)).toContainText("Illegal move");
  await expect(page.locator("#tip")).toHaveText("");
  await press(page.getByRole("button", { name: "Lizard-Spock" }));
  await answer(game, "Ada", "Bo", "2", "lizard");
  await expect(page.locator("#tip")).toContainText("type l, not lizard");
});

test("a sample without arguments has no field for them", async ({ host, site }) => {
  const terminal = await host(greeting(site));
  await press(button(terminal, "Ada"));
  await expect(terminal.element).toHaveJSProperty("state", "waiting");
  await expect(terminal.element.getByLabel("Arguments")).toBeHidden();
});

test("the main buttons show the focus", async ({ host, site, page }) => {
  const terminal = await host(greeting(site));
  const expectRing = async (name) => {
    const main = button(terminal, name).last();
    await main.focus();
    for (const key of ["Shift+Tab", "Tab"]) await page.keyboard.press(key);
    await expect(main).toBeFocused();
    // Inside the button, a ring of its own colour would not be seen.
    await expect(main).toHaveCSS("outline-style", "solid");
    await expect(main).toHaveCSS("outline-offset", "1px");
    await shoot(page, `focus-${name}`);
  };
  await expectRing("Try it");
  await terminal.enter("", "", "");
  await expectRing("Restart");
});

test("parts are found after a site has turned its page by script", async ({ page, site }) => {
  const terminal = await openTerminal(
    page,
    site.page(snippet(), '<script src="sample-run.js"></script>'),
  );
  await page.evaluate(() => history.pushState(null, "", "/deep/er/"));
  await press(button(terminal, "Next"));
  await expectScreen(terminal, screenAt(RUN, 1));
});

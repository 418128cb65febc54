// No run is lost or changed by a button, a reload, a link or a step back.

import {
  answer,
  BANNER,
  button,
  call,
  drop,
  expect,
  expectScreen,
  GREET,
  greeting,
  hold,
  inline,
  inputsOf,
  link,
  openTerminal,
  press,
  RUN,
  rows,
  screenAt,
  script,
  shoot,
  status,
  TERMINAL,
  test,
} from "./hands.js";

test("the demo page loses no run to Restart, Watch or a reload", async ({ game, page }) => {
  await answer(game, ...inputsOf(RUN).slice(0, 3));
  await press(button(game, "Restart"));
  await press(button(game, "Back to your run"));
  await press(page.getByRole("button", { name: "Sample Run 2" }));
  await expect(button(game, "Pause")).toBeVisible();
  await page.reload();
  await press(button(game, "Back to your run"));
  await expectScreen(game, screenAt(RUN, 3));
  await shoot(page, "demo");
  await press(button(game, "Previous"));
  await page.reload();
  await expectScreen(game, screenAt(RUN, 2));
  await press(button(game, "Next"));
  await expectScreen(game, screenAt(RUN, 3));
});

test("on the demo page, the runs of every program come round", async ({ game, page }) => {
  for (const [choice, first, second] of [
    ["The game", "Ann", "Bo"],
    ["Lizard", "Cy", "Di"],
  ]) {
    await press(page.getByRole("button", { name: choice }));
    await answer(game, first);
    await press(button(game, "Restart"));
    await answer(game, second);
  }
  for (const name of ["Cy", "Bo", "Ann", "Cy", "Di"]) {
    await press(button(game, "Back to your run"));
    await expect(rows(game)).toContainText(`name: ${name}`);
  }
});

test("half a line is still shown after Previous and Next", async ({ host, site, page }) => {
  const terminal = await host(greeting(site));
  await press(button(terminal, "Ada"));
  await expect(rows(terminal)).toBeVisible();
  await page.keyboard.type("Al\n3");
  await expect(rows(terminal)).toContainText("Age:");
  await press(button(terminal, "Previous"));
  await press(button(terminal, "Next"));
  await expect(rows(terminal)).toContainText("Age: 3");
  await shoot(page, "half-a-line");
  await page.keyboard.type("6\n");
  await expectScreen(terminal, "Name: Al\nAge: 36\nTown: ");
});

test("a sample that was taken over outlasts Previous and a reload", async ({ page }) => {
  const terminal = await openTerminal(page, `/embed.html?program=rps&src=samples/${RUN}.txt`);
  await press(button(terminal, "David Cao"));
  await page.keyboard.type("Bo\n1\n");
  const own = screenAt(RUN, 3).replace("David Cao", "Bo");
  await expectScreen(terminal, own);
  await press(button(terminal, "Previous"));
  await page.reload();
  await expectScreen(terminal, screenAt(RUN, 2).replace("David Cao", "Bo"));
  await press(button(terminal, "Next"));
  await expectScreen(terminal, own);
});

test("a link's page keeps its moves over reloads, and Back shows each link's own", async ({
  page,
}) => {
  const terminal = await openTerminal(page, link({ program: "rps", inputs: ["Rana Makki"] }));
  await answer(terminal, "David Cao");
  await shoot(page, "link");
  const held = hold(page, TERMINAL);
  await page.reload({ waitUntil: "domcontentloaded" });
  await held;
  await page.reload();
  await expectScreen(terminal, screenAt(RUN, 2));
  await page.evaluate((url) => location.assign(url), link({ program: "rps", inputs: [] }));
  await expectScreen(terminal, BANNER);
  await drop(terminal.element.locator(".frame"), "mine.txt", "Mine\n");
  await expectScreen(terminal, "Mine\n");
  await page.reload();
  await expectScreen(terminal, "Mine\n");
  await page.goBack();
  await expectScreen(terminal, screenAt(RUN, 2));
});

test("a run with other arguments is kept, though its answers are the sample's", async ({
  host,
  site,
  page,
}) => {
  const program = script(site, "hi.js", 'io.write(io.argv[1] + "? "); await io.readLine();');
  const terminal = await host(inline(program, "[[:argv ./hi tea]]\ntea? [[yes]]\n"));
  await press(button(terminal, "yes"));
  const input = terminal.element.getByRole("textbox", { name: "Arguments" });
  await expect(
    terminal.element.locator("label", { has: page.getByLabel("Arguments") }),
  ).toContainText("Arguments./hi");
  await shoot(page, "arguments");
  await press(input);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("milk\nyes\n");
  await expectScreen(terminal, "$ ./hi milk\nmilk? yes\n");
  await press(button(terminal, "Back to the sample"));
  await expect(input).toBeHidden();
  await press(button(terminal, "Back to your run"));
  await expectScreen(terminal, "$ ./hi milk\nmilk? yes\n");
});

test("a seed holds over two steps back and a link, before the program has used it", async ({
  host,
  site,
  page,
}) => {
  const program = script(site, "late.js", `${GREET} io.write("Seed " + io.seed());`);
  const terminal = await host(`<sample-run isolate program="${program}"></sample-run>`);
  await answer(terminal, "Al", "36", "Ur");
  await expect(status(terminal)).toContainText("exit code 0");
  const [seed] = /Seed \d+/.exec(await terminal.screenText());
  for (const typed of ["36", "Al"]) {
    await press(rows(terminal).getByText(typed, { exact: true }));
    await expect(rows(terminal)).not.toContainText(typed);
  }
  const url = await call(terminal, "shareUrl");
  await page.keyboard.type("Bo\n9\nOslo\n");
  await expectScreen(terminal, `Name: Bo\nAge: 9\nTown: Oslo\nBye\n${seed}`);
  const reopened = await openTerminal(page, url);
  await answer(reopened, "Cy", "1", "Rome");
  await expectScreen(reopened, `Name: Cy\nAge: 1\nTown: Rome\nBye\n${seed}`);
});

test("a run that Ctrl+C stopped stays so, over a reload and in its link", async ({
  game,
  page,
}) => {
  await answer(game, "Rana Makki");
  await page.keyboard.press("Control+c");
  await expect(status(game)).toContainText("Interrupted");
  await page.reload();
  await expect(status(game)).toContainText("Interrupted");
  const reopened = await openTerminal(page, await call(game, "shareUrl"));
  await expect(status(reopened)).toContainText("Interrupted");
  await expectScreen(reopened, screenAt(RUN, 1));
});

test("Previous and Next keep a run's files and its crash", async ({ host, site, page }) => {
  const program = script(
    site,
    "crash.js",
    `io.write("? "); await io.readLine();
    io.tell({ files: [{ path: "out.txt", bytes: new Uint8Array(), isWritten: true }] });
    throw new Error("boom");`,
  );
  const terminal = await host(`<sample-run isolate rows="4" program="${program}"></sample-run>`);
  await answer(terminal, "go");
  await expect(status(terminal)).toContainText("boom");
  await press(button(terminal, "Previous"));
  await expect(status(terminal)).toHaveText("");
  await press(button(terminal, "Next"));
  await expect(status(terminal)).toContainText("boom");
  await expect(button(terminal, "Files (1)")).toBeVisible();
  await shoot(page, "crash");
});

test("a changed program gets all the inputs, also after a version that crashed", async ({
  host,
  site,
}) => {
  const terminal = await host(greeting(site));
  const change = (name, body) =>
    call(terminal, "send", { type: "changeProgram", url: script(site, name, body) });
  await terminal.enter("Al", "36");
  await change("broken.js", 'throw new Error("boom")');
  await expect(status(terminal)).toContainText("boom");
  await change("mended.js", GREET.replace("Age", "Years"));
  await expectScreen(terminal, "Name: Al\nYears: 36\nTown: ");
});

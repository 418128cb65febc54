// Keys and second thoughts while the terminal or the program is on its way, or does not come.

import { MODULES } from "../../src/languages/wasi/modules.fixture.js";
import {
  answer,
  button,
  expect,
  expectScreen,
  field,
  greeting,
  hold,
  inline,
  isTouch,
  link,
  openTerminal,
  press,
  RUN,
  rows,
  SCRIPT,
  screenAt,
  shoot,
  status,
  TERMINAL,
  test,
} from "./hands.js";

test("keys show at the chosen prompt from the first, and can be erased", async ({
  host,
  site,
  page,
}) => {
  const [view, program] = [hold(page, TERMINAL), hold(page, "**/sample-run-worker.js*")];
  const terminal = await host(greeting(site));
  await press(button(terminal, "Ur"));
  await page.keyboard.type("Rome\n");
  await expect(terminal.element.locator(".poster")).toContainText("Town: Rome↵");
  await press(button(terminal, "↵").first());
  await page.keyboard.type("36\nOsx");
  await expect(status(terminal)).toContainText("Loading");
  await shoot(page, "before-terminal");
  await (await view).continue();
  await expect(rows(terminal)).toContainText("Age: 36↵");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("lo\n");
  await expect(rows(terminal)).toContainText("Age: 36↵Oslo↵");
  await expect(status(terminal)).toHaveText("Starting the program…");
  await shoot(page, "before-program");
  await (await program).continue();
  await expectScreen(terminal, "Name: Ada\nAge: 36\nTown: Oslo\nBye\n");
  await expect(status(terminal)).toHaveText("The program ended with exit code 0.");
  await shoot(page, "ended");
  await press(button(terminal, "Back to your run"));
  await expectScreen(terminal, "Name: Ada\nAge: \nTown: Rome\nBye\n");
});

test("a control that is pressed before the terminal has come takes no keys along", async ({
  host,
  site,
  page,
}) => {
  const view = hold(page, TERMINAL);
  const terminal = await host(greeting(site));
  await press(button(terminal, "Ur"));
  await page.keyboard.type("Rome\n");
  await press(button(terminal, "Previous"));
  await press(button(terminal, "Try it from here"));
  await page.keyboard.type("36");
  // Which prompt a control leads to is not known yet, so none is claimed.
  await expect(terminal.element.locator(".poster")).toHaveText("Name: Ada Age: Town: Ur Bye");
  await expect(terminal.element.getByText("36", { exact: true })).toBeVisible();
  await shoot(page, "control-before-terminal");
  await (await view).continue();
  if (isTouch()) await expect(field(terminal)).toHaveValue("36");
  else await expect(rows(terminal)).toContainText("Age: 36");
  await page.keyboard.press("Enter");
  await expectScreen(terminal, "Name: Ada\nAge: 36\nTown: ");
  await press(button(terminal, "Back to your run"));
  await expectScreen(terminal, "Name: Ada\nAge: \nTown: Rome\nBye\n");
});

test("while Python downloads, a second typed line can be chosen, and both runs are kept", async ({
  host,
  site,
  page,
}) => {
  test.slow();
  const python = hold(page, "**/pyodide.asm.wasm");
  const program = site.put(
    "sum.py",
    'print("Sum:", sum(int(input(name + ": ")) for name in "abc"))\n',
  );
  const terminal = await host(inline(program, "a: [[11]]\nb: [[22]]\nc: [[33]]\nSum: 66\n"));
  await press(button(terminal, "33"));
  await page.keyboard.type("1\n");
  await expect(rows(terminal)).toContainText("c: 1↵");
  await expect(status(terminal)).toContainText("Downloading Python");
  await press(rows(terminal).getByText("22"));
  await page.keyboard.type("2\n3\n");
  await expect(rows(terminal)).toContainText("b: 2↵3↵");
  await expect(status(terminal)).toContainText("Downloading Python");
  await shoot(page, "before-python");
  await (await python).continue();
  await expect(status(terminal)).toHaveText("The program ended with exit code 0.", {
    timeout: 90_000,
  });
  await expectScreen(terminal, "a: 11\nb: 2\nc: 3\nSum: 16\n");
  await press(button(terminal, "Back to your run"));
  await expectScreen(terminal, "a: 11\nb: 22\nc: 1\nSum: 34\n");
});

test("if the terminal does not load, Try again opens the link's run, with the keys", async ({
  page,
}) => {
  await page.route(TERMINAL, (route) => route.abort());
  const terminal = await openTerminal(page, link({ program: "rps", inputs: ["Rana Makki"] }));
  await page.keyboard.type("Da");
  await expect(status(terminal)).toContainText("could not be loaded");
  await expect(terminal.element.getByText("Da", { exact: true })).toBeVisible();
  await shoot(page, "no-terminal");
  await page.unroute(TERMINAL);
  await press(button(terminal, "Try again"));
  await page.keyboard.type("vid");
  await page.keyboard.press("Enter");
  await expectScreen(terminal, screenAt(RUN, 2).replace("David Cao", "David"));
});

for (const [what, url] of [
  ["program", "**/echo.wasm"],
  ["worker", "**/sample-run-worker.js*"],
]) {
  test(`a ${what} that does not come is blamed on the network, and tried again`, async ({
    host,
    site,
    page,
    context,
  }) => {
    await context.route(url, (route) => route.abort());
    const program = site.put("echo.wasm", MODULES.echo);
    const terminal = await host(`<sample-run program="${program}"></sample-run>`);
    await expect(status(terminal)).toContainText("network");
    await expect(status(terminal)).not.toContainText("Policy");
    await answer(terminal, "one");
    await shoot(page, `no-${what}`);
    await context.unroute(url);
    await press(button(terminal, "Try again"));
    await expectScreen(terminal, "> one\none\n> ");
  });
}

test("a policy is blamed where it is the cause, for a sample and for a program", async ({
  site,
  page,
}) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="connect-src 'none'">`;
  const program = site.put("echo.wasm", MODULES.echo);
  for (const attribute of [`src="/samples/${RUN}.txt"`, `program="${program}"`]) {
    await page.goto(site.page(`<sample-run ${attribute}></sample-run>`, policy + SCRIPT));
    await expect(page.getByRole("status")).toContainText("Content-Security-Policy blocks it");
  }
});

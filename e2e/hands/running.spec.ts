// A program that is silent, wrong or one of many, and the ways to answer it.

import {
  answer,
  button,
  call,
  expect,
  expectScreen,
  GREET,
  greeting,
  inline,
  openTerminal,
  press,
  rows,
  script,
  shoot,
  status,
  test,
} from "./hands.js";

test("a typed line on the terminal takes over, also an Enter alone", async ({
  host,
  site,
  page,
}) => {
  const terminal = await host(greeting(site, 'rows="6"'));
  await press(button(terminal, "Next"));
  await press(terminal.element.locator(".rest b"));
  await expectScreen(terminal, "Name: Ada\nAge: \nTown: ");
  await expect(terminal.element.locator(".enters b")).toBeVisible();
  await shoot(page, "enter");
  await press(terminal.element.locator(".enters b"));
  await expectScreen(terminal, "Name: Ada\nAge: ");
  await press(rows(terminal).getByText("Ada"));
  await page.keyboard.type("Bo\n");
  await expectScreen(terminal, "Name: Bo\nAge: ");
});

for (const silence of ["loop", "nap"]) {
  test(`a silent ${silence} says so, shows what is typed, and stays stopped`, async ({
    host,
    site,
    page,
  }) => {
    const program = script(site, "greet.js", GREET);
    const terminal = await host(`<sample-run isolate program="${program}"></sample-run>`);
    await answer(terminal, "Al", silence, "hello?");
    await expect(rows(terminal)).toContainText("hello?↵");
    await expect(status(terminal)).toHaveText("The program is still running.");
    await shoot(page, "silent");
    await press(button(terminal, "Stop"));
    await expect(status(terminal)).toContainText("Interrupted");
    await press(button(terminal, "Previous"));
    await expect(status(terminal)).toHaveText("");
    await press(button(terminal, "Next"));
    await expect(status(terminal)).toContainText("Interrupted");
    const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
    await expect(status(reopened)).toContainText("Interrupted");
    await expectScreen(reopened, `Name: Al\nAge: ${silence}\n`);
    await press(button(reopened, "Restart"));
    await expectScreen(reopened, "Name: ");
  });
}

test.describe("a slip", () => {
  test.use({ ownError: /slipped|undefined$/ });

  const SLIP = 'const slip = () => { throw new Error("slipped"); };';
  for (const [name, body, message] of [
    [
      "read",
      'for (let c; c !== "q"; ) { io.write("?"); c = io.readLine(); }',
      '"await" is missing before io.readLine()',
    ],
    ["sleep", 'for (;;) { io.write("."); io.sleep(1); }', '"await" is missing before io.sleep()'],
    ["call", `${SLIP} slip();`, "slipped"],
    ["timer", `${SLIP} setTimeout(slip, 9); await io.readLine();`, "slipped"],
    ["helper", `${SLIP} (async () => slip())();`, "slipped"],
  ]) {
    test(`with a ${name} is named with its line, in a worker and in the page`, async ({
      page,
      site,
    }) => {
      const program = script(site, `${name}.js`, `\n${body}\n`);
      for (const isolate of ["isolate", ""]) {
        await page.goto(
          site.page(`<sample-run rows="5" ${isolate} program="${program}"></sample-run>`),
        );
        await expect(page.getByRole("status")).toContainText(message);
        await expect(page.getByRole("status")).toContainText(`${name}.js:2`);
        await shoot(page, `slip-${name}-${isolate}`);
      }
    });
  }
});

test("a file is offered during a loop of sleeps, under a name that cannot turn round", async ({
  site,
  page,
}) => {
  test.slow();
  const program = site.put(
    "log.py",
    `import time
with open("log\\u202etxt.exe", "w") as file: file.write("begun")
while True: time.sleep(0.2)
`,
  );
  await page.goto(site.page(`<sample-run rows="8" program="${program}"></sample-run>`));
  const files = page.getByRole("button", { name: "Files (1)" });
  await expect(files).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole("button", { name: "Stop" })).toBeVisible();
  await press(files);
  await expect(page.locator(".menu pre")).toHaveText("begun");
  await expect(page.locator(".menu summary")).toContainText(/^log.+txt\.exe \(written/);
  await expect(page.locator(".menu")).not.toContainText("\u202e");
  await shoot(page, "files");
});

test("only a few runs keep a worker, and the others go on where they were", async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    const alive = new Set();
    window.countWorkers = () => alive.size;
    window.Worker = class extends Worker {
      _ = alive.add(this);
      terminate() {
        alive.delete(this);
        super.terminate();
      }
    };
  });
  await page.goto(site.page(greeting(site).repeat(6)));
  const nth = (index) => openTerminal(page, undefined, { element: `sample-run >> nth=${index}` });
  for (let index = 0; index < 6; index++) {
    const terminal = await nth(index);
    await press(button(terminal, "Ada"));
    await page.keyboard.type(`No. ${index}\n`);
    await expectScreen(terminal, `Name: No. ${index}\nAge: `);
  }
  await expect.poll(() => page.evaluate("countWorkers()")).toBe(3);
  const first = await nth(0);
  await answer(first, "36");
  await expectScreen(first, "Name: No. 0\nAge: 36\nTown: ");
});

test("recorded answers are buttons, and another line stays to be changed", async ({
  host,
  site,
  page,
}) => {
  const program = script(
    site,
    "recorded.js",
    `io.write("Pick: "); const pick = await io.readLine({ answers: ["0", "", null] });
    io.write("Got " + pick + "\\nMore: "); await io.readLine({ answers: [] });`,
  );
  const text = "Pick: [[0]]\nGot 0\nMore: [[:wait]]";
  const terminal = await host(inline(program, text, 'check="/compare.html"'));
  await expect(terminal.element.getByRole("link", { name: "Check my program" })).toBeVisible();
  await shoot(page, "check");
  await press(terminal.element.locator(".poster b"));
  await expect(terminal.element.locator("[data-answer]")).toHaveText(["0", "Enter ↵"]);
  await page.keyboard.type("07\n");
  await expect(status(terminal)).toContainText('"07" was not recorded');
  await shoot(page, "refused");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  await expect(terminal.element.getByText("The recording ends here")).toBeVisible();
  await expect(status(terminal)).toHaveText("");
  await shoot(page, "recording-ends");
  await press(rows(terminal).locator(".xterm-bold"));
  await page.keyboard.type("junk");
  await press(terminal.element.locator('[data-answer=""]'));
  await expectScreen(terminal, "Pick: \nGot \nMore: ");
});

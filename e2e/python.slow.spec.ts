// How Python gets into a page: when, from where, and what a visitor sees if it does not.

import { button, call, cli, expect, openTerminal, status, test } from "./fixtures.js";

const RUNTIME = "**/pyodide.asm.wasm";
const COUNTER = `import builtins
builtins.count = getattr(builtins, "count", 0)
while True:
    builtins.count += int(input("Add: "))
    print("Sum:", builtins.count)
`;
const LIVE = '<sample-run autofocus program="/counter.py"></sample-run>';
const REPLAY = '<sample-run program="/counter.py" src="/counter.txt"></sample-run>';

test.beforeAll(({ site }) => {
  site.put("counter.py", COUNTER);
  site.put("counter.txt", "Add: [[2]]\nSum: 2\nAdd: [[:wait]]\n");
});

test("a replay loads no Python; a take-over shows the download, and keeps the text and the keys", async ({
  host,
  page,
  context,
}) => {
  const asked = [];
  context.on("request", (request) => asked.push(new URL(request.url()).pathname));
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await context.route(RUNTIME, (route) => held.then(() => route.continue()));
  const terminal = await host(REPLAY);
  await call(terminal, "seek", 0);
  await call(terminal, "seek", 1);
  expect(asked.filter((path) => /py/.test(path))).toEqual([]);

  await terminal.element.evaluate((element) => void element.takeOver());
  await expect(terminal.element).toContainText(/Downloading Python: [1-9]\d?%/);
  await expect(terminal.element.locator(".xterm-rows")).toContainText("Sum: 2");
  await page.keyboard.type("3\n4");
  release();
  await expect(terminal.element.locator(".xterm-rows")).toContainText("Sum: 5", {
    timeout: 50_000,
  });
  await page.keyboard.press("Enter");
  await expect(terminal.element.locator(".xterm-rows")).toContainText("Sum: 9");
  expect(asked.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
});

const TROUBLES = {
  fails: [(route) => route.abort(), "could not download"],
  "is not there": [(route) => route.fulfill({ status: 404 }), "sample-run site --python"],
  hangs: [() => {}, "nothing came for 20 s"],
};

for (const [name, [answer, words]] of Object.entries(TROUBLES)) {
  test(`a download that ${name} says so, and can be tried again`, async ({
    page,
    context,
    site,
  }) => {
    await context.route(RUNTIME, answer, { times: 1 });
    await page.goto(site.page(LIVE));
    const element = { element: page.locator("sample-run") };
    await expect(status(element)).toContainText(words, { timeout: 40_000 });
    await button(element, "Try again").click();
    await expect(element.element.locator(".xterm-rows")).toContainText("Add:", { timeout: 30_000 });
  });
}

test("two samples keep to themselves, with the scripts on another origin, under a policy", async ({
  host,
  page,
  context,
  site,
}) => {
  await context.route(`${site.otherOrigin}**`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), "access-control-allow-origin": "*" },
    });
  });
  const policy = `default-src 'self' ${site.otherOrigin} 'wasm-unsafe-eval'; worker-src blob:`;
  const first = await host(
    LIVE + LIVE.replace("autofocus", 'id="second"'),
    `<meta http-equiv="Content-Security-Policy" content="${policy}"><script src="${site.otherOrigin}sample-run.js"></script>`,
  );
  const second = page.locator("#second");
  await first.enter("1");
  await second.evaluate((element) => element.start(["20"]));
  await first.enter("1");
  expect(await first.screenText()).toBe("Add: 1\nSum: 1\nAdd: 1\nSum: 2\nAdd: ");
  expect(await second.evaluate((element) => element.screenText())).toBe("Add: 20\nSum: 20\nAdd: ");
});

test("a link to a .pyz gets the same dice @firefox", async ({ host, page, site }) => {
  site.put("dice.py", "import random\nwhile True: print(random.random(), set(input()))\n");
  cli("build", `${site.folder}/dice.py`, "-o", `${site.folder}/dice.pyz`);
  const terminal = await host(LIVE.replace("counter.py", "dice.pyz"));
  await terminal.enter("abcdef", "uvwxyz");
  const screen = await terminal.screenText();
  expect(screen).toMatch(/^abcdef\n0\.\d+ \{'/);
  const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
  expect(await reopened.screenText()).toBe(screen);
});

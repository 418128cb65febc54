// What only shows at a person's pace, on a slow line or with second thoughts. Each test runs on a
// wide screen with a mouse, and some also on a phone.

import { deflateSync } from "node:zlib";
import {
  BANNER,
  button,
  call,
  drop,
  expect,
  inputsOf,
  openTerminal,
  SCRIPT,
  screenAt,
  snippet,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const TERMINAL = "**/sample-run-terminal.js";
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const GREETING = "Name: [[Ada]]\nAge: [[]]\nTown: [[Ur]]\nBye\n";
const GREET = `for (const prompt of ["Name: ", "Age: ", "Town: "]) {
  io.write(prompt); if ((await io.readLine()) === "loop") for (;;); } io.write("Bye\\n");`;
const RECORDED = `io.write("Pick: "); const pick = await io.readLine({ answers: ["0", "", null] });
  io.write("Got " + pick + "\\nMore: "); await io.readLine({ answers: [] });`;

const link = (value) =>
  `/embed.html#v=1&run=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const script = (site, name, body) => site.put(name, `export default async (io) => { ${body} };`);
const inline = (program, text, more = "") =>
  `<sample-run isolate program="${program}" ${more}><pre>${text}</pre></sample-run>`;
const hold = (page, url) => new Promise((held) => page.route(url, held, { times: 1 }));
const rows = (terminal) => terminal.element.locator(".xterm-rows");
const field = (terminal) => terminal.element.getByRole("textbox", { name: "Input", exact: true });
const expectScreen = (terminal, text) => expect.poll(() => call(terminal, "screenText")).toBe(text);
/** With SHOTS set to a folder, saves a picture to look at. */
const shoot = (page, name) =>
  process.env.SHOTS &&
  page.screenshot({
    path: `${process.env.SHOTS}/${name}-${page.viewportSize().width}-${test.info().project.name}.png`,
  });

for (const [device, options, press] of [
  ["with a mouse @firefox", {}, (locator) => locator.click()],
  ["on a phone", PHONE, (locator) => locator.tap()],
]) {
  test.describe(device, () => {
    test.use(options);

    test("a typed line on the terminal takes over, also an Enter alone", async ({
      host,
      site,
      page,
    }) => {
      const terminal = await host(inline(script(site, "greet.js", GREET), GREETING, 'rows="6"'));
      await call(terminal, "seek", 0);
      await press(terminal.element.locator(".rest b").first());
      await expectScreen(terminal, "Name: Ada\nAge: ");
      await page.keyboard.type("\n");
      await expect(terminal.element.locator(".enters b")).toBeVisible();
      await shoot(page, "enter");
      await press(terminal.element.locator(".enters b"));
      await expectScreen(terminal, "Name: Ada\nAge: ");
      await press(rows(terminal).getByText("Ada"));
      await page.keyboard.type("Bo\n");
      await expectScreen(terminal, "Name: Bo\nAge: ");
    });

    test("keys show at the chosen prompt from the first, and can be erased", async ({
      host,
      site,
      page,
    }) => {
      const [view, program] = [hold(page, TERMINAL), hold(page, "**/greet.js")];
      const terminal = await host(inline(script(site, "greet.js", GREET), GREETING));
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
      await shoot(page, "before-program");
      await (await program).continue();
      await expectScreen(terminal, "Name: Ada\nAge: 36\nTown: Oslo\nBye\n");
      await expect(status(terminal)).toHaveText("The program ended with exit code 0.");
      await shoot(page, "ended");
      await press(button(terminal, "Back to your run"));
      await expectScreen(terminal, "Name: Ada\nAge: \nTown: Rome\nBye\n");
    });

    test("a silent program says so, shows what is typed, and stays stopped", async ({
      host,
      site,
      page,
    }) => {
      const program = script(site, "greet.js", GREET);
      const terminal = await host(`<sample-run isolate program="${program}"></sample-run>`);
      await press(terminal.element.locator(".screen"));
      await page.keyboard.type("Al\nloop\nhello?\n");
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
      await expectScreen(reopened, "Name: Al\nAge: loop\n");
      await press(button(reopened, "Restart"));
      await expectScreen(reopened, "Name: ");
    });

    test("recorded answers are buttons, and another line stays to be changed", async ({
      host,
      site,
      page,
    }) => {
      const program = script(site, "recorded.js", RECORDED);
      const text = "Pick: [[0]]\nGot 0\nMore: [[:wait]]";
      const terminal = await host(
        `<sample-run program="${program}" check="/compare.html"><pre>${text}</pre></sample-run>`,
      );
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

    test("the demo page loses no run to Restart, Watch or a reload", async ({ game, page }) => {
      await game.enter(...inputsOf(RUN).slice(0, 3));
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
  });
}

test("a link's page keeps its moves over reloads, and Back shows each link's own @firefox", async ({
  page,
}) => {
  const terminal = await openTerminal(page, link({ program: "rps", inputs: ["Rana Makki"] }));
  await terminal.enter("David Cao");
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
  await button(terminal, "Try again").click();
  await page.keyboard.type("vid");
  await expectScreen(terminal, `${screenAt(RUN, 1)}David`);
});

test("only a few runs keep a worker, and the others go on where they were", async ({
  page,
  site,
}) => {
  const element = inline(script(site, "greet.js", GREET), GREETING);
  await page.goto(site.page(element.repeat(6)));
  const nth = (index) => openTerminal(page, undefined, { element: `sample-run >> nth=${index}` });
  for (let index = 0; index < 6; index++) await (await nth(index)).enter(`No. ${index}`);
  await expect.poll(() => page.workers().length).toBe(3);
  const first = await nth(0);
  await call(first, "focus");
  await page.keyboard.type("36\n");
  await expectScreen(first, "Name: No. 0\nAge: 36\nTown: ");
});

test("a changed program gets all the inputs, also after a version that crashed", async ({
  host,
  site,
}) => {
  const terminal = await host(inline(script(site, "greet.js", GREET), GREETING));
  await terminal.enter("Al", "36");
  await call(terminal, "changeProgram", script(site, "broken.js", 'throw new Error("boom")'));
  await expect(status(terminal)).toContainText("boom");
  await call(terminal, "changeProgram", script(site, "mended.js", GREET.replace("Age", "Years")));
  await expectScreen(terminal, "Name: Al\nYears: 36\nTown: ");
});

test("Space plays after a click, Ctrl+A selects, and an old error goes @firefox", async ({
  host,
  page,
}) => {
  const terminal = await host(`<p>Before</p>${snippet()}`);
  await page.keyboard.press("ControlOrMeta+a");
  expect(await page.evaluate(() => String(getSelection()))).not.toMatch(/Try it|1×|Click a/);
  await button(terminal, "Next").click();
  await expectScreen(terminal, screenAt(RUN, 1));
  await page.keyboard.press("Space");
  await expect(button(terminal, "Pause")).toBeVisible();
  await drop(terminal.element.locator(".frame"), "run.png", Buffer.from("\x89PNG\r\n", "latin1"));
  await expect(status(terminal)).toContainText("run.png: a picture, not text");
  await terminal.enter();
  await expect(status(terminal)).toHaveText("");
  for (const key of ["Control+a", "Control+c"]) await page.keyboard.press(key);
  expect(await call(terminal, "state")).toBe("waiting");
});

test("type stays at the host's size, and the page in place, whatever its <pre> is like", async ({
  page,
  site,
}) => {
  const css = `<style>pre { max-height: 400px; overflow: auto; padding: 12px; font: 15px/1.4 monospace }
    .large pre { font-size: 27px }</style>`;
  const short = inline("rps", "A: [[1]]\nB\n", 'check="/"');
  const body = `${short}${snippet()}<div class="large">${short}</div><p id="end">End</p>`;
  const end = async () => (await page.locator("#end").boundingBox()).y;
  await page.goto(site.page(body, css));
  const bare = await end();
  await page.goto(site.page(body, css + SCRIPT));
  for (const [index, size] of ["15px", "15px", "27px"].entries()) {
    await expect(page.locator(".poster").nth(index)).toHaveCSS("font-size", size);
  }
  expect(Math.abs((await end()) - bare)).toBeLessThan(18);
  await expect(page.locator(".bar").last()).toHaveCSS("font-size", "18.9px");
  await page.getByRole("button", { name: "Try it" }).first().focus();
  await shoot(page, "sizes");
});

test("with rows, no state moves the page", async ({ host, page }) => {
  const terminal = await host(`${snippet().replace(">", ' rows="8">')}<p id="end">End</p>`);
  const end = async () => (await page.locator("#end").boundingBox()).y;
  const before = await end();
  await call(terminal, "seek", 1);
  expect(await end()).toBe(before);
  await terminal.enter(null);
  expect(await end()).toBe(before);
});

test("after a replay, a smaller window leaves nothing over the page @firefox", async ({
  game,
  page,
}) => {
  await page.getByRole("button", { name: "Sample Run 1" }).click();
  await expect(button(game, "Pause")).toBeVisible();
  await page.setViewportSize({ width: 640, height: 360 });
  await page.getByRole("button", { name: "Lizard-Spock" }).click({ timeout: 5000 });
});

test("parts are found after a site has turned its page by script", async ({ page, site }) => {
  const url = site.page(snippet(), '<script src="sample-run.js"></script>');
  const terminal = await openTerminal(page, url);
  await page.evaluate(() => history.pushState(null, "", "/deep/er/"));
  await call(terminal, "seek", 1);
});

test("in an iframe as tall as its sample, the field is beside the prompt", async ({
  browser,
  site,
}) => {
  const page = await (await browser.newContext(PHONE)).newPage();
  const frame = `<iframe src="${site.page(snippet())}" width="340" height="1000"></iframe>`;
  const terminal = await openTerminal(page, site.url + site.page(frame, "").slice(1));
  await terminal.enter("Ada");
  const prompt = await rows(terminal).getByText("Player 2").boundingBox();
  await expect
    .poll(async () => (await field(terminal).boundingBox()).y - prompt.y)
    .toBeLessThan(60);
  await shoot(page, "iframe");
  await page.context().close();
});

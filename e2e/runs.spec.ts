// What a run may have beyond lines: arguments, files, holes, passwords, sleeps and a download.

import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import {
  button,
  call,
  expect,
  inline,
  openTerminal,
  REPLAY,
  script,
  status,
  test,
} from "./fixtures.js";

test("the demo's C program shows its arguments, takes others, and gives its files", async ({
  game,
  page,
}) => {
  await page.getByRole("button", { name: "To-do list" }).click();
  await expect.poll(() => game.screenText()).toMatch(/^\$ \.\/todo home\.txt\n 1\. Water/);
  const field = game.element.getByRole("textbox", { name: "Arguments" });
  await expect(field).toHaveValue("home.txt");
  await field.fill('"unclosed');
  await field.press("Enter");
  await expect(status(game)).toContainText("not closed");
  await field.fill("new.txt");
  await field.press("Enter");
  await game.enter("<b>Nap", "");
  const screen = await game.screenText();
  expect(screen).toMatch(/^\$ \.\/todo new\.txt\n[\s\S]*Tasks in new\.txt: 1\n$/);

  await button(game, "Files (1)").click();
  await expect(game.element.locator(".menu pre")).toHaveText("<b>Nap");
  const download = page.waitForEvent("download");
  await button(game, "Download new.txt").click();
  expect(readFileSync(await (await download).path(), "utf8")).toBe("<b>Nap\n");
  const reopened = await openTerminal(page, await call(game, "shareUrl"));
  await expect.poll(() => reopened.screenText()).toBe(screen);
});

test("holes hold on take-over, and a password never shows", async ({ host, site, page }) => {
  const program = script(
    site,
    "login.js",
    `io.write("Now: " + Date.now() + "\\na\\nb\\nPIN: "); const pin = await io.readLine({ hidden: true });
     io.write("\\n" + pin.length + " digits\\n? "); await io.readLine();`,
  );
  const text =
    "[[:argv ./login]]\nNow: [[:any 12]]\n[[:skip]]\nPIN: [[:hidden 1234]]\n4 digits\n? [[y]]\n";
  const terminal = await host(inline(program, text));
  const whole = "$ ./login\nNow: 12\n...\nPIN: \n4 digits\n? y\n";
  expect(await terminal.screenText()).toBe(whole);
  await call(terminal, "seek", 99);
  expect(await terminal.screenText()).toBe(whole);
  await call(terminal, "seek", 0);
  await terminal.enter();
  await page.keyboard.type("98");
  expect(await terminal.screenText()).toMatch(/b\nPIN: $/);
  await expect(terminal.element.locator("[part=field]")).toHaveAttribute("type", "password");
  await terminal.enter("7");
  expect(await terminal.screenText()).toMatch(/PIN: \n3 digits\n\? $/);
});

test("while a program downloads, the prompt shows what is typed, also over a failure", async ({
  host,
  page,
}) => {
  const held = new Promise((resolve) => page.route("**/todo.wasm", resolve, { times: 1 }));
  const terminal = await host(
    inline("/sample-run-examples/todo.wasm", readFileSync("examples/todo.txt", "utf8")),
  );
  await button(terminal, "Buy oat milk").click();
  await page.keyboard.type("Nap\nR");
  await expect(status(terminal)).toContainText("Starting the program");
  await expect(terminal.element.locator(".xterm-rows")).toContainText("finish): Nap↵R");
  await (await held).fulfill({ status: 503 });
  await expect(status(terminal)).toContainText("HTTP 503");
  await expect(terminal.element.locator("[part=screen]")).toHaveAttribute("data-failure", "start");
  await expect(terminal.element.locator(".xterm-rows")).toContainText("finish): Nap↵R");
  await button(terminal, "Try again").click();
  await page.keyboard.type("un");
  await expect.poll(() => terminal.screenText()).toMatch(/finish\): Nap\n.*finish\): Run$/);
});

test("with isolate, an endless loop leaves the page alive, and its link too", async ({
  page,
  site,
}) => {
  const program = script(site, "loop.js", "io.write(typeof document); for (;;);");
  await page.goto(site.page(`<sample-run autofocus isolate program="${program}"></sample-run>`));
  await expect(page.locator(".xterm-rows")).toContainText("undefined");
  await page.goto(await page.locator("sample-run").evaluate((element) => element.shareUrl()));
  await expect(page.locator(".xterm-rows")).toContainText("undefined");
  await page.keyboard.press("Control+c");
  await expect(page.getByRole("status")).toContainText("Interrupted");
});

test("the menu leads to compare.html with the sample and the flags", async ({ host }) => {
  const address = async (body) => {
    const terminal = await host(body);
    await button(terminal, "More").click();
    return new URL(
      await terminal.element.getByRole("link", { name: "Compare" }).getAttribute("href"),
    );
  };
  const byUrl = await address(REPLAY.replace(">", ' flags="wB">'));
  expect([byUrl.pathname, ...byUrl.searchParams]).toEqual([
    "/compare.html",
    ["src", "/samples/sample-run-1.txt"],
    ["flags", "wB"],
  ]);
  const { search, hash } = await address(inline("rps", "é? [[y]]\n", 'flags="i"'));
  const data = JSON.parse(inflateSync(Buffer.from(hash.replace("#sample=", ""), "base64url")));
  expect([search, data.text]).toEqual(["?flags=i", "é? [[y]]\n"]);
});

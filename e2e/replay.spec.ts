import { readFileSync } from "node:fs";
import {
  BANNER,
  button,
  call,
  drop,
  expect,
  inputsOf,
  REPLAY,
  sample,
  screenAt,
  screenOf,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
const at = (count) => screenAt(RUN, count);

/** Opens the sample with its terminal loaded, and then stops the page's clock. */
async function withClock({ page, host }, body = REPLAY) {
  await page.clock.install({ time: 0 });
  const terminal = await host(body);
  await call(terminal, "seek", 0);
  await page.clock.pauseAt(3_600_000);
  return terminal;
}

test("before it is played, it shows its transcript", async ({ host }) => {
  const terminal = await host(REPLAY);
  expect(await terminal.screenText()).toBe(screenOf(RUN));
  await expect(terminal.element.getByText("Congratulations")).toBeVisible();
  await expect(terminal.element.locator("datalist option")).toHaveCount(inputsOf(RUN).length);
  expect(await call(terminal, "duration")).toBeGreaterThan(5);
});

test("it types key by key, pauses, and plays to the end", async ({ page, host }) => {
  const terminal = await withClock({ page, host });
  await button(terminal, "Play").click();
  await page.clock.fastForward(1100);
  await button(terminal, "Pause").click();
  const partly = await terminal.screenText();
  expect(partly.slice(BANNER.length)).toMatch(/^Ran[a Mk]*$/);
  await page.clock.fastForward(5000);
  expect(await terminal.screenText()).toBe(partly);
  await page.keyboard.press("Space");
  await page.clock.fastForward(20_000);
  expect(await terminal.screenText()).toBe(screenOf(RUN));
  await expect(button(terminal, "Play")).toBeVisible();
});

test("speed scales the clock, by attribute, button and key", async ({ page, host }) => {
  const terminal = await withClock({ page, host }, REPLAY.replace(">", ' speed="1.5">'));
  await button(terminal, "Speed: 1.5×").click();
  await call(terminal, "play");
  await page.clock.fastForward(2000);
  expect(await call(terminal, "currentTime")).toBeCloseTo(4, 0);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.clock.fastForward(2000);
  expect(await call(terminal, "currentTime")).toBeCloseTo(6, 0);
});

test("restart or seek during playback leaves nothing of the old screen", async ({ page, host }) => {
  const terminal = await withClock({ page, host });
  await call(terminal, "play");
  await page.clock.fastForward(8000);
  await button(terminal, "Restart").click();
  expect(await terminal.screenText()).toBe(BANNER);
  await page.clock.fastForward(8000);
  await page.clock.resume();
  await call(terminal, "seek", 1);
  expect(await terminal.screenText()).toBe(at(1));
});

test("buttons, keys and the scrubber step from prompt to prompt", async ({ host, page }) => {
  const terminal = await host(REPLAY);
  const expectStep = (count) => expect.poll(() => terminal.screenText()).toBe(at(count));
  await button(terminal, "Next prompt").click({ clickCount: 3 });
  await expectStep(3);
  await button(terminal, "Previous prompt").click();
  await expectStep(2);
  for (const [key, count] of [
    ["ArrowRight", 3],
    ["End", 10],
    ["ArrowLeft", 9],
    ["Home", 0],
  ]) {
    await page.keyboard.press(key);
    await expectStep(count);
  }
  const scrubber = terminal.element.getByRole("slider");
  await scrubber.click({ position: { x: (await scrubber.boundingBox()).width - 1, y: 8 } });
  await expectStep(10);
  await expect(scrubber).toHaveAttribute("aria-valuetext", "step 10 of 10");
});

test("seek resolves once the rows are drawn, and currentTime can be set", async ({ host }) => {
  const terminal = await host(REPLAY);
  const rows = await terminal.element.evaluate(async (element) => {
    await element.seek(4);
    return element.shadowRoot.querySelector(".xterm-rows").textContent;
  });
  expect(rows).toContain("David Cao, enter your move");
  await terminal.element.evaluate((element) => Object.assign(element, { currentTime: 1e9 }));
  expect(await terminal.screenText()).toBe(screenOf(RUN));
  expect(await call(terminal, "currentTime")).toBe(await call(terminal, "duration"));
});

test("autoplay plays, except with reduced motion, where no typing is animated", async ({
  page,
  host,
}) => {
  const body = REPLAY.replace(">", " autoplay>");
  await expect(button(await host(body), "Pause")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "reduce" });
  const terminal = await withClock({ page, host }, body);
  expect(await call(terminal, "currentTime")).toBe(0);
  await call(terminal, "play");
  await page.clock.fastForward(1500);
  expect(await terminal.screenText()).toBe(BANNER);
  await page.clock.fastForward(500);
  expect(await terminal.screenText()).toBe(at(1));
});

test("Try it from here makes it live, and the sample comes back @firefox", async ({
  host,
  page,
}) => {
  const terminal = await host(REPLAY);
  await call(terminal, "seek", 4);
  await button(terminal, "Try it from here").click();
  await page.keyboard.type("s\n");
  expect(await terminal.screenText()).toBe(
    `${at(4)}s\n\nRana Makki wins the round!\n\nRana Makki, enter your move: `,
  );
  await expect(status(terminal)).toHaveText("");
  await button(terminal, "Back to the sample").click();
  await call(terminal, "seek", 99);
  expect(await terminal.screenText()).toBe(screenOf(RUN));
});

test("simply typing takes over, from a control and from the terminal @firefox", async ({
  host,
  page,
}) => {
  const terminal = await host(REPLAY);
  await button(terminal, "Next prompt").click();
  await page.keyboard.type("Bo Li");
  await expect.poll(() => terminal.screenText()).toBe(`${at(1)}Bo Li`);
  await call(terminal, "restart");
  await terminal.element.locator(".screen").click();
  await page.keyboard.type("Al B");
  expect(await terminal.screenText()).toBe(`${BANNER}Al B`);
});

test("a program that has drifted from the recording is called out", async ({ host, site }) => {
  const stale = site.put(
    "stale.txt",
    readFileSync(sample(RUN), "utf8").replace("3) Quit", "3) Exit"),
  );
  const terminal = await host(`<sample-run program="rps" src="${stale}"></sample-run>`);
  await call(terminal, "seek", 3);
  await terminal.enter("r");
  await expect(status(terminal)).toContainText(/differs .* line 16: .*"3\) Exit".*"3\) Quit"/);
});

test("a replay without a program cannot be typed into", async ({ host, page }) => {
  const terminal = await host(REPLAY.replace('program="rps"', ""));
  await call(terminal, "seek", 1);
  await terminal.element.locator(".screen").click();
  await page.keyboard.type("x\n");
  expect(await terminal.screenText()).toBe(at(1));
  await expect(button(terminal, "Try it")).toHaveCount(0);
  await expect(call(terminal, "takeOver")).rejects.toThrow("no program");
});

test("a live run can be stepped back, answered differently and replayed", async ({
  game,
  page,
}) => {
  await game.enter("Rana Makki", "David Cao", "3");
  await button(game, "Previous prompt").click();
  expect(await game.screenText()).toBe(at(2));
  await page.keyboard.type("1\n");
  expect(await game.screenText()).toBe(at(3));
  await button(game, "Play").click();
  await expect.poll(() => call(game, "state")).toBe("paused");
  expect(await game.screenText()).toBe(at(3));
});

test("the demo page offers the Sample Runs", async ({ game, page }) => {
  await page.getByRole("button", { name: "Sample Run 2" }).click();
  await expect(button(game, "Pause")).toBeVisible();
  await page.keyboard.press("End");
  expect(await game.screenText()).toBe(screenOf("sample-run-2"));
});

test("a file is opened by picker or drop, and a bad one changes nothing", async ({
  game,
  page,
}) => {
  await button(game, "More").click();
  const chooser = page.waitForEvent("filechooser");
  await button(game, "Open a file").click();
  await (await chooser).setFiles(sample("sample-run-2"));
  await expect.poll(() => game.screenText()).toBe(screenOf("sample-run-2"));
  const frame = game.element.locator(".frame");
  await drop(frame, "saved.txt", Buffer.from("\ufeffHi [[é]]\r\nBye", "utf16le"));
  await expect.poll(() => game.screenText()).toBe("Hi é\nBye\n");
  await drop(frame, "bad.txt", "a\n[[open");
  await expect(status(game)).toContainText("bad.txt: line 2:");
  expect(await game.screenText()).toBe("Hi é\nBye\n");
});

for (const [content, message] of [
  [undefined, "file.txt: not found (HTTP 404)"],
  ["ok\n[[:what]]\n", "file.txt: line 2: [[:what]] is not a known directive"],
  ['{"version": 2, "width": 99999, "height": 9}\n', "file.txt: line 1: terminal size 99999x9"],
  ["<!DOCTYPE html><p>Home", "file.txt: a web page"],
  [Buffer.alloc(65 * 2 ** 20), "file.txt: larger than the limit of 64 MB"],
]) {
  test(`a bad src gets a message: ${message}`, async ({ host, site }) => {
    const src = content === undefined ? "no-file.txt" : site.put("file.txt", content);
    await expect(status(await host(`<sample-run src="${src}"></sample-run>`))).toContainText(
      message,
    );
  });
}

test("a run of 100,000 lines seeks to any prompt, with its scrollback", async ({ host, site }) => {
  const turns = Array.from({ length: 10_000 }, (_, n) => `${`line ${n}\n`.repeat(9)}? [[${n}]]\n`);
  const terminal = await host(
    `<sample-run src="${site.put("long.txt", turns.join(""))}"></sample-run>`,
  );
  for (const count of [9000, 8999, 2]) {
    await call(terminal, "seek", count);
    const expected = `${turns.slice(0, count).join("")}${turns[count].split("[[")[0]}`.replace(
      /[[\]]/g,
      "",
    );
    expect((await terminal.screenText()).split("\n").slice(-5000)).toEqual(
      expected.split("\n").slice(-5000),
    );
  }
});

test("a seek straight after a take-over is not lost", async ({ host }) => {
  const terminal = await host(REPLAY);
  await terminal.element.evaluate((element) =>
    Promise.all([element.seek(6), element.takeOver(), element.seek(2)]),
  );
  expect(await terminal.screenText()).toBe(at(2));
});

test("a missing src stays the message when the controls are used", async ({ host }) => {
  const terminal = await host('<sample-run program="rps" src="gone.txt"></sample-run>');
  await expect(call(terminal, "seek", 3)).rejects.toThrow("gone.txt: not found");
  await call(terminal, "play");
  await expect(status(terminal)).toContainText("gone.txt: not found");
});

test("Space plays a sample that has the focus from the start", async ({ host, page }) => {
  const terminal = await host(REPLAY.replace(">", " autofocus>"));
  await page.keyboard.press("Space");
  await expect(button(terminal, "Pause")).toBeVisible();
});

test("reading the screen does not undo a start that waits for the terminal", async ({
  page,
  site,
}) => {
  await page.goto(site.page('<sample-run program="rps" hidden></sample-run>'));
  const screen = await page.locator("sample-run").evaluate(async (element) => {
    await Promise.all([element.start(["Rana Makki"]), element.screenText()]);
    return element.screenText();
  });
  expect(screen).toBe(at(1));
});

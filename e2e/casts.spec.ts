import { readFileSync } from "node:fs";
import { call, cli, expect, sample, status, test } from "./fixtures.js";

const PLAYER = "node_modules/asciinema-player/dist/bundle/asciinema-player";
const cast = (events, width = 20, height = 4) =>
  [{ version: 2, width, height }, ...events].map((line) => JSON.stringify(line)).join("\n");

const open = ({ host, site }, text) =>
  host(`<sample-run src="${site.put("x.cast", text)}"></sample-run>`);

for (const format of ["cast", "cast3"]) {
  test(`asciinema-player plays our ${format}, with its markers`, async ({ page, site }) => {
    const src = site.put(`run.${format}`, cli("convert", sample("sample-run-1"), "--to", format));
    const script = site.put("player.js", readFileSync(`${PLAYER}.min.js`));
    const css = site.put("player.css", readFileSync(`${PLAYER}.css`));
    await page.goto(
      site.page(
        "<div></div>",
        `<script src="${script}"></script><link rel="stylesheet" href="${css}">`,
      ),
    );
    const seen = await page.evaluate(async (src) => {
      const player = AsciinemaPlayer.create(src, document.querySelector("div"), { speed: 20 });
      const seen = { input: "" };
      player.addEventListener("input", ({ data }) => {
        seen.input += data;
      });
      await new Promise((done) => {
        player.addEventListener("ended", done);
        player.play();
      });
      return seen;
    }, src);
    expect(seen).toEqual({ input: "Rana Makki\rDavid Cao\r1\rr\rp\rr\rr\rp\rs\r3\r" });
    await expect(page.locator(".ap-marker-container")).toHaveCount(10);
    await expect(page.locator(".ap-term")).toContainText("Congratulations David Cao!");
  });
}

test("another tool's cast keeps its size, colours, redraws and resizes through seeks", async ({
  host,
  site,
}) => {
  const terminal = await open(
    { host, site },
    cast([
      [0.1, "o", "\x1b[32mgreen\x1b[m\r\n10%"],
      [0.2, "m", "first"],
      [0.3, "o", "\r99%\x1b[A\x1b[20Gx"],
      [0.4, "r", "30x6"],
      [0.5, "?", "unknown"],
      [0.6, "m", "second"],
      [500, "o", "\x1b[2J\x1b[Hcleared"],
    ]),
  );
  const rows = terminal.element.locator(".xterm-rows > div");
  for (const [stop, count, screen] of [
    [2, 6, `green${" ".repeat(14)}x\n99%`],
    [1, 4, "green\n10%"],
    [99, 6, "cleared"],
    [1, 4, "green\n10%"],
  ]) {
    await call(terminal, "seek", stop);
    expect(await terminal.screenText()).toBe(screen);
    await expect(rows).toHaveCount(count);
  }
  await expect(rows.getByText("green")).toHaveCSS("color", "rgb(26, 115, 49)");
  expect(await call(terminal, "duration")).toBeCloseTo(3.6);
});

test("a cut-off last line costs that line and a notice", async ({ host, site }) => {
  const terminal = await open({ host, site }, `${cast([[1, "o", "kept"]])}\n[2, "o", "lo`);
  await call(terminal, "seek", 99);
  expect(await terminal.screenText()).toBe("kept");
  await expect(status(terminal)).toContainText("line 3 is cut off");
});

test("a recording cannot set the title or the clipboard, link, or freeze the page", async ({
  host,
  site,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const hostile =
    "\x1b]0;owned\x07\x1b]52;c;b3duZWQ=\x07\x1b]8;;about:blank\x07link\x1b]8;;\x07\x1b[6n";
  const terminal = await open(
    { host, site },
    cast([[1, "o", `${hostile}\x1b[2000000000b\x1b[2000000000S`]]),
  );
  await page.evaluate(() => navigator.clipboard.writeText("mine"));
  await call(terminal, "seek", 99);
  const dialogs = [];
  page.on("dialog", (dialog) => dialogs.push(dialog.dismiss()));
  await terminal.element.locator(".xterm-screen").click({ position: { x: 10, y: 10 }, delay: 50 });
  expect(await terminal.screenText()).toBe("link");
  expect([await page.title(), await page.evaluate(() => navigator.clipboard.readText())]).toEqual([
    "Host",
    "mine",
  ]);
  expect([dialogs.length, context.pages().length]).toEqual([0, 1]);
});

test("a jump past many resizes ends at the last size, with the lines wrapped for it", async ({
  host,
  site,
}) => {
  const lines = Array.from({ length: 400 }, (_, n) => `line ${n} of a long run`);
  const events = lines.flatMap((line, n) => [
    ...(n <= 150 ? [[n, "r", `${10 + (n % 7)}x${3 + (n % 4)}`]] : []),
    [n, "o", `${line}\r\n`],
  ]);
  const terminal = await open({ host, site }, cast(events));
  await call(terminal, "seek", 99);
  const screen = terminal.element.locator("[part=screen]");
  await expect(screen).toHaveAttribute("data-columns", "13");
  await expect(screen).toHaveAttribute("data-rows", "5");
  expect(await terminal.screenText()).toBe(`${lines.join("\n")}\n`);
});

test("a typed line that the screen does not show is no concern of a visitor", async ({
  host,
  site,
}) => {
  const terminal = await open(
    { host, site },
    cast([
      [1, "i", "secret\r"],
      [2, "o", "ok\r\n"],
    ]),
  );
  await call(terminal, "seek", 99);
  await expect(status(terminal)).toHaveText("");
});

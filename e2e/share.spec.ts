import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import {
  BANNER,
  button,
  call,
  expect,
  html,
  inputsOf,
  openTerminal,
  REPLAY,
  sample,
  screenAt,
  screenOf,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";
/** A link as docs/transcripts.md defines it. */
const link = (value) =>
  `/embed.html#v=1&run=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("Copy link reopens the same screen, and the run goes on", async ({ game, page }) => {
  await game.enter("<b>é😀</b>", "#&=%", "1", "r");
  const screen = await game.screenText();
  await button(game, "More").click();
  await button(game, "Copy link").click();
  await expect(status(game)).toHaveText("Link copied.");
  await page.keyboard.type("x");
  expect(await game.screenText()).toBe(`${screen}x`);
  const reopened = await openTerminal(page, await clipboard(page));
  expect(await reopened.screenText()).toBe(screen);
  await page.keyboard.type("s\n");
  expect(await reopened.screenText()).toContain("<b>é😀</b> wins the round!");
});

test("a link holds the point of a replay, with a program or without", async ({ host, page }) => {
  for (const body of [REPLAY, REPLAY.replace('program="rps"', "")]) {
    const terminal = await host(body);
    await call(terminal, "seek", 4);
    const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
    await expect.poll(() => reopened.screenText()).toBe(screenAt(RUN, 4));
  }
});

test("links of version 1 open, also when only the fragment changes", async ({ page, site }) => {
  const terminal = await openTerminal(page, link({ program: "rps", inputs: inputsOf(RUN) }));
  expect(await terminal.screenText()).toBe(screenOf(RUN));
  const program = site.put("table.mjs", readFileSync("examples/times-table.mjs"));
  await page.goto(link({ program, inputs: ["21"], seed: 5 }));
  await expect.poll(() => terminal.screenText()).toBe("The 7 times table\n3 x 7 = 21\n7 x 7 = ");
});

for (const [name, url, cause] of [
  ["cut off", link({ program: "rps", inputs: ["Ada", "Bob"] }).slice(0, -6), "damaged"],
  ["not base64", "/embed.html#v=1&run=%%%", "damaged"],
  ["of the wrong shape", link({ program: "rps", inputs: [1] }), "damaged"],
  ["of a later version", "/#v=9&run=x", "newer"],
  ["oversized", `/embed.html#v=1&run=${"A".repeat(70_000)}`, "64 KB"],
  ["a compression bomb", link({ program: "rps", inputs: ["x".repeat(9e6)] }), "too large"],
  ["to a data: program", link({ program: "data:text/javascript,alert(1)//.js" }), "another origin"],
  ["to a program elsewhere", "/embed.html?program=//localhost:1/x.js", "another origin"],
  ["to a recording elsewhere", "/?src=/.//localhost:1/x.txt", "another origin"],
]) {
  test(`a link that is ${name} gets a message and a fresh game`, async ({ page }) => {
    const terminal = await openTerminal(page, url);
    await expect(page.getByRole("alert")).toContainText(cause);
    expect(await terminal.screenText()).toBe(BANNER);
  });
}

test("shareUrl rejects a program on another origin than the script", async ({ host, site }) => {
  const program = site.put("table.mjs", readFileSync("examples/times-table.mjs"));
  const script = `<script src="${site.otherOrigin}sample-run.js"></script>`;
  const terminal = await host(`<sample-run program="${program}"></sample-run>`, script);
  await expect(call(terminal, "shareUrl")).rejects.toThrow("another origin");
});

test("a run is downloaded in each format, and copied as text", async ({ game, page }) => {
  await game.enter(...inputsOf(RUN));
  await button(game, "More").click();
  const download = async (name) => {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(game, `Download ${name}`).click(),
    ]);
    return readFileSync(await file.path(), "utf8");
  };
  const text = readFileSync(sample(RUN), "utf8");
  expect(await download("transcript")).toBe(text);
  expect(await download("stdin")).toBe(`${inputsOf(RUN).join("\n")}\n`);
  expect(await download("expected stdout")).toBe(text.replace(/\[\[.*\n/g, ""));
  expect(await download("asciicast")).toMatch(/^\{"version":2/);
  await button(game, "Copy as text").click();
  await expect.poll(() => clipboard(page)).toBe(screenOf(RUN));
});

test("the demo's Embed gives a snippet and an iframe that show the run", async ({
  game,
  page,
  site,
}) => {
  await game.enter("Rana Makki", "David Cao");
  await page.getByText("Embed", { exact: true }).click();
  await expect(page.locator("#iframe")).toContainText("#v=1");
  const codes = await page.locator("#embed pre").allTextContents();
  for (const [index, code] of codes.entries()) {
    const terminal = await openTerminal(page, site.put(`pasted-${index}.html`, html(code, "")));
    expect(await terminal.screenText()).toBe(screenAt(RUN, 2));
  }
});

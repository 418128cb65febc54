// What is loaded when, from which release, and what a site without the game does.

import { readdirSync, readFileSync } from "node:fs";
import {
  BANNER,
  button,
  call,
  cli,
  expect,
  LIVE,
  openTerminal,
  REPLAY,
  sample,
  screenOf,
  status,
  test,
} from "./fixtures.js";

const RUN = "sample-run-1";

test("only the game's own scripts and the demo page's hold any of the game", () => {
  const holders = readdirSync("dist/web").filter(
    (name) =>
      /\.(js|html|css)$/.test(name) &&
      /EECS|scissors|lizard|Rana Makki/i.test(readFileSync(`dist/web/${name}`, "utf8")),
  );
  expect(holders.sort()).toEqual([
    "index.html",
    "sample-run-demo.js",
    "sample-run-game-samples.js",
    "sample-run-game.js",
  ]);
});

test("the game, the asciicast reader and the Unicode tables load only where they are needed", async ({
  host,
  page,
  site,
}) => {
  const parts = [];
  page.on("request", (request) =>
    parts.push(...(/(?<=run-)\w+(?=\.js)/.exec(request.url()) ?? [])),
  );
  const program = site.put("hi.js", 'export default async (io) => io.write("hi");');
  const src = site.put("hi.txt", "hi[[:exit 0]]");
  await (await host(`<sample-run program="${program}" src="${src}"></sample-run>`)).enter();
  expect(parts).toEqual(["files", "terminal", "programs"]);
  const cast = site.put("run.cast", cli("convert", sample(RUN), "--to", "cast"));
  const terminal = await host(`<sample-run src="${cast}"></sample-run>`);
  expect(await terminal.screenText()).toBe(screenOf(RUN));
  expect(parts).toEqual(["files", "terminal", "programs", "files", "cast"]);
  await (await host(LIVE)).enter("é");
  expect(parts).not.toContain("unicode");
  await (await openTerminal(page)).enter("😀");
  await expect.poll(() => parts).toContain("unicode");
});

test("without the game, the pages offer neither it nor the demo page", async ({ page }) => {
  await page.route("**/sample-run-game*", (route) => route.fulfill({ status: 404 }));
  await page.goto("/embed.html");
  await expect(page.getByRole("alert")).toContainText("nothing to show");
  await page.goto("/embed.html?other#v=1&run=x");
  await expect(page.getByRole("alert")).toContainText(/damaged.*copied\.$/);
  await expect(page.locator("sample-run")).toHaveCount(0);
  await page.goto("/compare.html?src=samples/smore.txt");
  await expect(page.getByRole("option")).toHaveText([/smore/]);
  await expect(page.locator("a[href='index.html']")).toHaveCount(0);
});

test("a part of another build says to reload", async ({ host, page }) => {
  const part = readFileSync("dist/web/sample-run-terminal.js", "utf8");
  const body = `document.currentScript.dataset.build = "another";${part}`;
  await page.route("**/*-terminal.js", (route) => route.fulfill({ body }));
  const terminal = await host(REPLAY);
  await button(terminal, "Play").click();
  await expect(status(terminal)).toContainText("reload");
});

test("attributes are properties too, also when set before the script", async ({ host, page }) => {
  const early = '<script>document.querySelector("sample-run").rows = 7</script>';
  const terminal = await host(LIVE + early);
  await expect(terminal.element.locator("[part=screen]")).toHaveAttribute("data-rows", "7");
  const properties = { src: "/samples/smore.txt", program: "rps-smore", speed: 2, theme: "dark" };
  await terminal.element.evaluate((element, all) => Object.assign(element, all), properties);
  expect(await terminal.screenText()).toBe(screenOf("smore"));
  for (const [name, value] of Object.entries(properties)) {
    await expect(terminal.element).toHaveAttribute(name, String(value));
    expect(await call(terminal, name)).toBe(value);
  }
  await terminal.element.evaluate((element) =>
    Object.assign(element, { autoplay: true, src: null }),
  );
  await expect(page.locator("sample-run[autoplay]:not([src])")).toHaveCount(1);
  expect(await terminal.screenText()).toBe(BANNER);
});

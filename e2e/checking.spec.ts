// The checker in a browser: compare.html, the matcher, and check --url.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { formatTranscript } from "sample-run";
import { MODULES } from "../src/languages/wasi/modules.fixture.js";
import { drop, expect, inputsOf, LIVE, openTerminal, sample, screenOf, test } from "./fixtures.js";

const RUN = "sample-run-3";
const drifted = () => readFileSync(sample(RUN), "utf8").replace("Player 2,", "Player 2 ,");

test("compare.html gives the verdict and the diff at once, and sends nothing", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/");
  await page.getByRole("link", { name: "Compare" }).click();
  await page.waitForLoadState("networkidle");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.getByRole("combobox").selectOption("Sample Run 3");
  await page.getByRole("button", { name: "Copy inputs" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    `${inputsOf(RUN).join("\n")}\n`,
  );

  const [box, verdict] = [page.getByRole("textbox"), page.locator("#verdict")];
  await box.fill(`$ ./rps\n${screenOf(RUN).replace("Player 2,", "Player 2 ,")}$ <img src=x>`);
  await expect(verdict).toContainText("an extra space before the comma");
  await expect(page.locator("tr.differs td")).toHaveText([/\d/, /^Player·2,/, /^Player·2·,/]);
  await expect(page.locator("mark")).toHaveText("·");
  await expect(page.locator(".notes")).toContainText('set aside: "$ <img src=x>"');
  await page.getByLabel("-w").check();
  await expect(verdict).toHaveAttribute("data-verdict", "unsure");
  await box.fill(`${screenOf(RUN)}Program ended with exit code: 0`);
  await expect(verdict).toHaveText("Your output matches.");
  await expect(verdict).toHaveAttribute("data-verdict", "match");
  await box.fill(screenOf("sample-run-2"));
  await expect(verdict).toContainText("the output of Sample Run 2");
  await expect(page.locator("tr.differs").first()).toBeVisible();
  await box.fill("");
  await expect(verdict).toContainText("the output is empty");
  expect(requests).toEqual([]);
});

test("compare.html opens a transcript, and takes a dropped UTF-16 file", async ({ page }) => {
  await page.goto("/compare.html");
  await page.getByLabel("Open a transcript").setInputFiles("examples/times-table.txt");
  await expect(page.locator("#inputs")).toHaveText("21\n48\n63");
  const output = "\ufeffThe 7 times table\r\n3 x 7 = 7 x 7 = No, 49.\r\n9 x 7 = 2 of 3 right.\r\n";
  await drop(page.getByRole("textbox"), "out.txt", Buffer.from(output, "utf16le"));
  await expect(page.locator("#verdict")).toHaveText("Your output matches.");
  await drop(page.getByRole("textbox"), "a.out", "\x7fELF\0");
  await expect(page.locator("#problem")).toContainText("a.out: not UTF-8");
  await expect(page.locator("#verdict")).toHaveText("");
});

test("output that is dropped on the left is still output, and a stray byte has a place", async ({
  page,
}) => {
  await page.goto("/compare.html");
  const output = screenOf("sample-run-1").replace("Options", "Opti\xf3ns");
  await drop(page.locator("#inputs"), "out.txt", Buffer.from(output, "latin1"));
  await expect(page.locator("#verdict")).toContainText("Not a match: line 12");
  await expect(page.locator(".notes")).toContainText("0xF3");
  await expect(page.getByRole("option")).toHaveCount(4);
});

test("a course's page has its own samples and flags, keeps all, and fits a phone", async ({
  page,
  site,
}) => {
  const oven = site.put("p1/oven_hot.txt", "Oven: [[180]]\n180 set\n");
  const wide = site.put("p1/a-wide-one.txt", `${"wide".repeat(50)}: [[x]]\n`);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`/compare.html?src=${wide}&src=${oven}&flags=wB`);
  await expect(page.getByRole("option")).toHaveText(["a wide one", "oven hot"]);
  await expect(page.locator("#flags :checked")).toHaveCount(2);
  await page.getByRole("textbox").fill("Oven: 180\n180 SET\n");
  await expect(page.locator("#verdict")).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.getByRole("combobox").selectOption("oven hot");
  await expect(page.getByLabel("-i")).toBeHidden();
  await page.getByText("as your course has set them: -w -B").click();
  await page.getByLabel("-i").check();
  await expect(page.locator("#own-flags")).toBeVisible();
  for (const leave of [() => page.reload(), () => page.goto("/").then(() => page.goBack())]) {
    await leave();
    await expect(page.locator("#verdict")).toHaveAttribute("data-verdict", "match");
    await expect(page.getByRole("textbox")).toHaveValue("Oven: 180\n180 SET\n");
  }
});

test("a sample in the link opens, and a broken one is an error, never the game", async ({
  page,
}) => {
  const json = JSON.stringify({ name: "<i>Oven</i>", text: "Oven: [[180]]\n" });
  await page.goto(`/compare.html#sample=${deflateSync(json).toString("base64url")}`);
  await expect(page.getByRole("option")).toHaveText(["<i>Oven</i>"]);
  for (const [rest, words] of [
    ["?src=gone.txt", "404"],
    ["?src=", "empty"],
    ["?assignment=gone", 'the assignment "gone"'],
    ["?x#sample=abc", "damaged"],
  ]) {
    await page.goto(`/compare.html${rest}`);
    await expect(page.locator("#link-error")).toContainText(words);
    await expect(page.getByRole("option")).toHaveCount(0);
  }
});

test("a file that might be a screen is unsure until the student says which", async ({
  page,
  site,
}) => {
  await page.goto(`/compare.html?src=${site.put("echo.txt", "Oven: [[180]]\nSet\n")}`);
  const verdict = page.locator("#verdict");
  await drop(page.getByRole("textbox"), "out.txt", "Oven: 180\nSet\n");
  await expect(verdict).toHaveAttribute("data-verdict", "unsure");
  await page.getByLabel("My program wrote it").check();
  await expect(verdict).toHaveAttribute("data-verdict", "differs");
  await page.getByLabel("a copy of my screen").check();
  await expect(verdict).toHaveAttribute("data-verdict", "match");

  site.put("loop.out", `Oven: Sat\n${"Try again\n".repeat(7_000_000)}`);
  await page.locator("#output-file").setInputFiles(`${site.folder}/loop.out`);
  await expect(verdict).toContainText("endless loop");
  await expect(page.locator(".mistakes")).toContainText("line 2");
  await expect(page.locator("#medium")).toBeHidden();
});

test("the menu of the game's start.cpp is no mistake", async ({ page }) => {
  const rule = "-".repeat(31);
  const menu = `${rule}\nEECS 183 Project 2 Menu Options\n${rule}\n1) Execute testing functions in test.cpp\n2) Execute rps() function to play game\nChoice --> `;
  const stdout = readFileSync(sample("sample-run-1"), "utf8").replace(/\[\[.*\]\]\n/g, "");
  await page.goto("/compare.html");
  const [box, verdict] = [page.getByRole("textbox"), page.locator("#verdict")];
  await box.fill(`${menu}2\n${screenOf("sample-run-1")}`);
  await expect(verdict).toHaveText("Your output matches.");
  await drop(box, "out.txt", menu);
  await expect(verdict).toContainText("make 2 the first line");
  await drop(box, "out.txt", menu + stdout);
  await expect(verdict).toHaveText("Your output matches.");
});

test("a site without the compiler and Python does not offer them", async ({ page }) => {
  await page.route(/sample-run-(compiler|python)\//, (route) => route.fulfill({ status: 404 }));
  await page.goto("/compare.html");
  await expect(page.locator("[name=source]")).toHaveCount(0);
  await drop(page.getByRole("textbox"), "rps.cpp", "int main() {}");
  await expect(page.locator("#problem")).toContainText("cannot run C or C++");
  await drop(page.getByRole("textbox"), "Bank.java", "class Bank {}");
  await expect(page.locator("#problem")).toContainText("cannot run Java");
});

test("the matcher fails with the report, on the chosen one of several elements", async ({
  page,
  site,
}) => {
  const url = site.page(`<sample-run program="launcher"></sample-run><p>${LIVE}`);
  const terminal = await openTerminal(page, url, { element: page.locator("p sample-run") });
  const file = site.folder + site.put("drifted.txt", drifted());
  await expect(expect(terminal).toMatchTranscript(file)).rejects.toThrow(
    /line 10: a space is missing before the comma[\s\S]*Player·2·,/,
  );
  await expect(terminal).toMatchTranscript(file, { ignoreAllSpace: true });
  await expect(terminal).not.toMatchTranscript(sample("smore"));
});

test("check --url types into a real page", async ({ site }) => {
  const check = (...args) =>
    spawnSync(process.execPath, ["dist/cli.js", "check", ...args], { encoding: "utf8" });
  const { status, stdout } = check(
    sample(RUN),
    site.folder + site.put("drifted.txt", drifted()),
    "--url",
    site.url,
  );
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^ok .*\nFAIL .*comma[\s\S]*1 passed, 1 failed\n$/),
  ]);
  const missing = check(sample(RUN), "--url", `${site.url}gone.html`);
  expect([missing.status, missing.stderr]).toEqual([
    2,
    expect.stringContaining("gone.html: HTTP 404"),
  ]);
});

test("the matcher times out on a program that never waits", async ({ page, site }) => {
  const url = `/embed.html?program=${site.put("spin.wasm", MODULES.spin)}`;
  const terminal = await openTerminal(page, url, { timeout: 1500 });
  await expect(expect(terminal).toMatchTranscript(sample(RUN))).rejects.toThrow(
    "timed out after 1.5 s",
  );
});

test("the matcher passes what a line-by-line model would draw otherwise", async ({
  page,
  site,
}) => {
  const outputs = ["⚠️\tok", "50%\r\x1b[2Kok", "gone\n\x1b[2J\x1b[Hok", `${"x".repeat(300)}\tok`];
  for (const [index, output] of outputs.entries()) {
    const code = `export default async (io) => { io.write(${JSON.stringify(output)}); await io.readLine(); }`;
    const terminal = await openTerminal(
      page,
      `/embed.html?program=${site.put(`${index}.js`, code)}`,
    );
    const file = (printed) => {
      const text = formatTranscript({
        turns: [{ output: printed, input: "a" }],
        output: "",
        ending: 0,
      });
      return site.folder + site.put("drawn.txt", text);
    };
    await expect(terminal).toMatchTranscript(file(output));
    await expect(terminal).not.toMatchTranscript(file(output.replace(/ok|gone/, "no")));
  }
});

test("the matcher fails a page that does not show what its program printed", async ({ game }) => {
  await game.element.evaluate((element) => {
    const read = element.screenText.bind(element);
    element.screenText = async () => (await read()).replace("Quit", "Exit");
  });
  await expect(expect(game).toMatchTranscript(sample(RUN))).rejects.toThrow(
    'the page shows "3) Exit" where its run has "3) Quit"',
  );
});

test("a Windows file stays a file when it is changed in the box", async ({ page, site }) => {
  await page.goto(`/compare.html?src=${site.put("total.txt", "Total: 3\nBye\n")}`);
  const [box, verdict] = [page.getByRole("textbox"), page.locator("#verdict")];
  // A copy of a screen could not show the space.
  await drop(box, "out.txt", "Total: 3 \r\nBy\r\n");
  await expect(box).toHaveValue("Total: 3 \nBy\n");
  await box.press("Control+End");
  await box.press("ArrowLeft");
  await box.press("e");
  await expect(page.locator(".mistakes li")).toHaveText([/line 1: .*space/]);
  await box.fill("$ ./a.out\nTotal: 3 \nBye\n$ ");
  await expect(verdict).toHaveAttribute("data-verdict", "match");
});

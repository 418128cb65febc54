// The terminal as students use it: loops, second thoughts, links, Back, copying and printing.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import {
  buildCourse,
  courseFile,
  expectLive,
  fence,
  LONG,
  layoutOf,
  short,
  shown,
} from "./course.fixture.js";
import {
  BANNER,
  button,
  call,
  cli,
  drop,
  expect,
  inline,
  LIVE,
  openTerminal,
  rowWith,
  screenOf,
  script,
  snippet,
  status,
  test,
} from "./fixtures.js";

const isolated = (program) => `<sample-run autofocus isolate program="${program}"></sample-run>`;
const ASK = 'io.write("Name: "); io.write("Hi " + (await io.readLine()) + "\\n");';

test("a helper that is not awaited ends the run and its worker", async ({ page, site }) => {
  const body =
    "const ask = async () => io.readLine(); for (let n = 0; n < 1e5; n++) ask(); for (;;);";
  const closed = page.waitForEvent("worker").then((worker) => once(worker, "close"));
  await page.goto(site.page(isolated(script(site, "helper.js", body))));
  await expect(page.getByRole("status")).toContainText(
    'helper.js:1: endless loop: "await" is missing',
  );
  await closed;
});

test("editing keys reach the line after Previous, Next and Speed", async ({ host, page }) => {
  const game = await host(LIVE);
  await game.enter("Ada");
  const screen = await game.screenText();
  await page.keyboard.type("Bobby");
  const pressAfter = async (names, key) => {
    for (const name of names) await button(game, name).click();
    await page.keyboard.press(key);
  };
  await pressAfter(["Previous", "Next"], "Backspace");
  await expect.poll(() => game.screenText()).toBe(`${screen}Bobb`);
  await pressAfter(["Speed"], "Backspace");
  await expect.poll(() => game.screenText()).toBe(`${screen}Bob`);
  await pressAfter(["Speed"], "Enter");
  await expect.poll(() => game.screenText()).toContain(`${screen}Bob\n`);
  await pressAfter(["Previous", "Next"], "Control+c");
  await expect(status(game)).toContainText("Interrupted");
  await expect(
    game.element.locator(".foot").getByRole("button", { name: "Restart" }),
  ).toBeVisible();
});

test("Stop comes while a loop prints", async ({ page, site }) => {
  const program = script(site, "dots.js", 'for (;;) { io.write("."); await io.sleep(0.1); }');
  await page.goto(site.page(isolated(program)));
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.getByRole("status")).toContainText("Interrupted");
});

test("a file keeps what was written before a loop was stopped", async ({ page, site }) => {
  const source = 'require("fs").writeFileSync("log.txt", "saved"); console.log("on"); for (;;);';
  cli("build", site.folder + site.put("saves.cjs", source), "-o", join(site.folder, "saves.mjs"));
  await page.goto(site.page(isolated("/saves.mjs")));
  await expect(page.locator(".xterm-rows")).toContainText("on");
  await page.keyboard.press("Control+c");
  await page.getByRole("button", { name: "Files (1)" }).click();
  await expect(page.locator(".menu pre")).toHaveText("saved");
});

test("a double click selects a typed word, and the second Ctrl+C stops", async ({
  host,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const game = await host(LIVE);
  await game.enter("Adelaide", "Bob");
  const screen = await game.screenText();
  const { x, y } = await rowWith(game, "Adelaide").getByText("Adelaide").first().boundingBox();
  await page.mouse.dblclick(x + 9, y + 9);
  expect(await game.screenText()).toBe(screen);
  await page.keyboard.press("Control+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Adelaide");
  await page.keyboard.press("Control+c");
  await expect(status(game)).toContainText("Interrupted");
  await page.mouse.click(x + 9, y + 9);
  await expect(game.element).toHaveJSProperty("state", "waiting");
  expect(await game.screenText()).toBe(BANNER);
});

test("the link of an untouched sample shows all of it", async ({ host, page }) => {
  const terminal = await host(snippet());
  const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
  await expect.poll(() => reopened.screenText()).toBe(screenOf("sample-run-1"));
});

test("a key leaves a way back to an opened file", async ({ game, page }) => {
  await drop(game.element.locator(".frame"), "mine.txt", "Mine? [[yes]]\n");
  await expect(status(game)).toContainText("Opened mine.txt");
  await call(game, "focus");
  await page.keyboard.type("x");
  await button(game, "Back to the file").click();
  expect(await game.screenText()).toBe("Mine? yes\n");
});

test("select-all has a sample that was played", async ({ host, page }) => {
  const terminal = await host(`<p>Before</p>${inline("rps", "Cups: [[3]]\nBoil\n")}<p>After</p>`);
  await call(terminal, "seek", 0);
  await page.getByText("Before").click();
  await page.keyboard.press("Control+a");
  await expect(terminal.element.locator(".plain")).not.toBeEmpty();
  await page.keyboard.press("Control+c");
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("textarea"), { id: "notes" })),
  );
  await page.locator("#notes").press("Control+v");
  await expect(page.locator("#notes")).toHaveValue(/Before[\s\S]*Cups: 3\nBoil[\s\S]*After/);
});

test("a live run prints whole", async ({ host, page, site }) => {
  const body = `for (let n = 0; n < 60; n++) io.write("row " + n + "\\n"); ${ASK}`;
  const { element } = await host(isolated(script(site, "rows.js", body)));
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await expect(element.locator(".plain")).toBeVisible();
  await expect(element.locator(".plain")).toHaveText(/^row 0\n[\s\S]*row 59\nName: $/);
  await expect(element.locator(".screen")).toBeHidden();
});

for (const width of [1280, 360]) {
  test(`at ${width} px an ending moves nothing, and a short sample comes back whole`, async ({
    host,
    page,
    site,
  }) => {
    await page.setViewportSize({ width, height: 800 });
    const program = script(site, "ask.js", ASK);
    const live = await host(`${isolated(program)}<p>After</p>`);
    const below = () => page.getByText("After").evaluate((each) => each.offsetTop);
    await layoutOf(page);
    const before = await below();
    await live.enter("Al");
    await expect(status(live)).toContainText("exit code 0");
    expect(await below()).toBe(before);

    const terminal = await host(inline(program, "Name: [[Ada]]\nHi Ada\n"));
    await button(terminal, "Ada").click();
    await terminal.enter("Bo");
    await button(terminal, "Back to the sample").click();
    await expect(button(terminal, "Back to your run")).toBeVisible();
    const text = terminal.element.locator(".poster");
    expect(await text.evaluate((each) => each.scrollHeight - each.clientHeight)).toBe(0);
  });
}

test("a module that does not load says which file, and which line", async ({ page, site }) => {
  site.put("parts/broken.js", "\n\n\nlet = = 1;");
  for (const [name, code, message] of [
    ["absent.js", undefined, /absent\.js: .*404/],
    ["typo.js", "\n\nexport default (;", /line 3 of typo\.js/],
    ["lost.js", '\nimport "./gone.js";', /"\.\/gone\.js" \(line 2 of lost\.js\).*404/],
    ["node.js", 'import fs from "node:fs";', /"node:fs" \(line 1 of node\.js\)/],
    ["deep.js", 'import "./parts/broken.js";', /line 4 of broken\.js/],
  ]) {
    if (code) site.put(name, code);
    for (const more of ["", "isolate"]) {
      await page.goto(site.page(`<sample-run ${more} program="/${name}"></sample-run>`));
      await expect(page.getByRole("status")).toContainText(message);
    }
  }
});

test.describe("on a course's site", () => {
  const head = (name) => `<script src="/${name}/out/course.js"></script>`;
  const build = (site, name) =>
    buildCourse(site, name, {
      "sample-run.yaml": courseFile("out", "a1.md"),
      "a1.md": `# Making tea\n\n${fence(short(1))}\n\n${fence(LONG)}`,
    });

  test("Back finds the run, the controls clear a header, and line numbers go", async ({
    page,
    site,
  }) => {
    build(site, "kept");
    const header =
      '<header style="position: sticky; top: 0; height: 48px; z-index: 4; background: navy"></header>';
    const table = `<table width="600"><tr><td class="linenos">1<td><pre>${LONG}</pre></table>`;
    const link = `<a href="${site.page("Elsewhere")}">Next page</a>`;
    await page.goto(
      site.page(
        `${header}<pre>${short(1)}</pre>${link}${table}<p style="height: 200vh">`,
        head("kept"),
      ),
    );
    await expect(shown(page)).toHaveCount(2);
    await expect(page.locator(".linenos")).toBeHidden();
    await expectLive(page, shown(page).first());
    await page.getByRole("link", { name: "Next page" }).click();
    await expect(page.getByText("Elsewhere")).toBeVisible();
    await page.goBack();
    await expect
      .poll(() =>
        shown(page)
          .first()
          .evaluate((each) => each.screenText()),
      )
      .toContain(short(7));
    await shown(page)
      .last()
      .evaluate((each) => each.scrollIntoView());
    const controls = shown(page).last().locator("[part=controls]");
    await expect.poll(async () => (await controls.boundingBox()).y).toBe(48);
  });

  test("a link's page has the assignment's title, and leads back", async ({ page, site }) => {
    build(site, "linked");
    const url = site.page(`<pre>${LONG}</pre>`, head("linked"));
    await page.goto(url);
    await page.goto(await shown(page).evaluate((each) => each.shareUrl()));
    await expect(page).toHaveTitle("Making tea");
    await page.getByRole("link", { name: "Back to the assignment" }).click();
    await expect(page).toHaveURL(url);
  });
});

test("recorded answers offer only what was recorded, and their link says what they are", async ({
  host,
  page,
  site,
}) => {
  const nodes = [
    { text: 0, next: [["3", 1]] },
    { text: 1, next: 0 },
  ];
  const tree = {
    version: 1,
    starts: [{ argv: ["./tea", "Ada"], node: 0 }],
    nodes,
    texts: ["Cups: ", "Boil\n"],
  };
  const program = site.put("tea.answers", gzipSync(JSON.stringify(tree)));
  const terminal = await host(inline(program, "[[:argv ./tea Ada]]\nCups: [[3]]\nBoil\n"));
  await button(terminal, "3").click();
  await expect(page.getByRole("group", { name: "Recorded answers" })).toBeVisible();
  await button(terminal, "More").click();
  await expect(button(terminal, "Interrupt")).toBeVisible();
  await expect(page.getByText(/arguments|Ctrl\+D/i).filter({ visible: true })).toHaveCount(0);
  await page.goto(await call(terminal, "shareUrl"));
  await expect(page.locator("#how")).toContainText("These are recorded answers");
});

test("serve shows that it is building", async ({ page, site }) => {
  const save = (body) => site.folder + script(site, "served/ask.js", body);
  const server = spawn(process.execPath, [
    resolve("dist/cli.js"),
    "serve",
    "--port",
    "0",
    "--program",
    save(ASK),
  ]);
  try {
    const terminal = await openTerminal(
      page,
      /http:\S+/.exec(String(await once(server.stdout, "data")))[0],
    );
    await page.locator(".building").evaluate((badge) => {
      window.said = [];
      new MutationObserver(() => said.push(badge.textContent)).observe(badge, { childList: true });
    });
    save(ASK.replace("Name", "Who"));
    await expect.poll(() => terminal.screenText()).toBe("Who: ");
    expect((await page.evaluate(() => said)).slice(-2)).toEqual(["Building…", ""]);
  } finally {
    server.kill();
  }
});

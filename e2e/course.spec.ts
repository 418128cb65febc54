import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildCourse,
  CODE,
  courseFile,
  expectLive,
  expectStill,
  fence,
  LONG,
  layoutOf,
  short,
  shown,
} from "./course.fixture.js";
import { test as base, expect } from "./fixtures.js";

const TWO_RUNS = `$ make tea\n$ ./tea\n${short(4)}\n$ ./tea\n${short(5)}\n$`;
const HEAD = `<script src="/course/out/course.js"></script>
<style>pre { padding: 14px; font: 14px/1.4 monospace } div > pre:last-child { margin-bottom: 24px }</style>`;
const pre = (text) => `<pre><code>${text}\n</code></pre>`;

const test = base.extend({
  /** Two assignments, which have one block in common. */
  course: [
    async ({ site }, use) => {
      buildCourse(site, "course", {
        "sample-run.yaml": courseFile("out", ["a1.md", "a2/index.md"], ["one", "two"]),
        "a1.md": [short(1), short(2), LONG, TWO_RUNS].map((text) => fence(text)).join("\n\n"),
        "a2/index.md": [short(1), short(3)].map((text) => fence(text)).join("\n\n"),
      });
      await use((body) => site.page(body, HEAD));
    },
    { scope: "worker" },
  ],
});

test("a sample's block is live, and the host's nodes stay as they were @firefox", async ({
  page,
  course,
}) => {
  const blocks = [
    pre(LONG),
    pre(CODE),
    pre(short(2).replace(" 2", "  2")),
    `<div>${pre(short(2))}</div>`,
  ];
  await expectStill(page, course(blocks.map((block) => `${block}<p>Text</p>`).join("")), 2);
  await expect(page.locator("pre > code")).toHaveText([LONG, CODE, /Cups/, short(2)]);
  await expect(page.locator("pre > code").first()).toBeHidden();
  await expect(page.locator("pre > code").nth(2), "a block with other spacing").toBeVisible();
  await expect(shown(page).first().getByRole("link", { name: "Check my program" })).toHaveAttribute(
    "href",
    /\/course\/out\/compare.html\?assignment=one$/,
  );

  await expectLive(page, shown(page).last());
  const frame = await shown(page).last().getByRole("group", { name: "Sample run" }).boundingBox();
  await expect
    .poll(async () => (await page.locator("body > p").last().boundingBox()).y, "the page makes way")
    .toBeGreaterThanOrEqual(frame.y + frame.height);
});

test("a printer gets the plain block", async ({ page, course }) => {
  await page.goto(course(pre(LONG)));
  await expect(shown(page)).toHaveCount(1);
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("pre > code")).toBeVisible();
  await expect(shown(page)).toHaveCount(0);
});

test("a page without samples loads one small script", async ({ page, course, site }) => {
  const loaded = [];
  page.on("request", (request) => loaded.push(...(/out\/.*/.exec(request.url()) ?? [])));
  await page.goto(course(pre(CODE)));
  await layoutOf(page);
  expect(loaded).toEqual(["out/course.js"]);
  expect(readFileSync(join(site.folder, "course/out/course.js")).length).toBeLessThan(
    3000 + 20 * 7,
  );
});

test("elements follow the blocks that a script adds, changes, copies and removes", async ({
  page,
  course,
}) => {
  await page.goto(course(`<main></main><aside hidden>${pre(LONG)}</aside>`));
  const change = (action, text) => page.locator("main").evaluate(action, text);
  await change((main, html) => main.insertAdjacentHTML("beforeend", html), pre(short(2)));
  await expect(shown(page)).toContainText(["Boil 500 ml"]);
  const retype = (main, text) =>
    Object.assign(main.querySelector("code").firstChild, { data: text });
  await change(retype, short(3));
  await expect(shown(page)).toContainText(["Boil 750 ml"]);
  await change((main) => Object.assign(main, { innerHTML: main.innerHTML }));
  await layoutOf(page);
  await expect(page.locator("main sample-run")).toHaveCount(1);
  await expectLive(page, shown(page));
  await change(retype, CODE);
  await expect(page.locator("main code")).toBeVisible();
  await expect(page.locator("main > *")).toHaveCount(1);

  await page.locator("aside").evaluate((aside) => Object.assign(aside, { hidden: false }));
  const boxOf = async (selector) =>
    Object.values(await page.locator(selector).first().boundingBox()).map(Math.round);
  await expect.poll(() => boxOf("aside sample-run")).toEqual(await boxOf("aside > pre"));
  await page.locator("aside > pre").evaluate((pre) => Object.assign(pre, { hidden: true }));
  await expect(shown(page)).toHaveCount(0);
});

test("a block with several runs keeps the lines between them", async ({ page, course }) => {
  await page.goto(course(pre(TWO_RUNS)));
  await expect(shown(page)).toContainText(["Boil 1000 ml", "Boil 1250 ml"]);
  await expect(page.getByText("$ make tea", { exact: true })).toBeVisible();
});

test("a block that the Primer Spec theme has made a table is found", async ({ page, course }) => {
  const rows = LONG.split("\n").map((line) => `<tr><td></td><td>${line}</td></tr>`);
  const body = `<div class="primer-spec-code-block-body"><table>${rows.join("")}</table><div><button>Copy</button></div></div>`;
  await expectStill(
    page,
    course(`<div class="primer-spec-code-block">${body}</div><p>Text</p>`),
    1,
  );
});

test("a block that two assignments have belongs to its page's", async ({ page, course, site }) => {
  const assignmentAt = async (url) => {
    await page.goto(url);
    return (await shown(page).first().getAttribute("check")).split("=")[1];
  };
  const alone = `<!doctype html>${HEAD}${pre(short(1))}`;
  expect(await assignmentAt(site.put("x/a1.html", alone))).toBe("one");
  expect(await assignmentAt(site.put("x/a2/index.html", alone))).toBe("two");
  expect(await assignmentAt(course(pre(short(1)) + pre(short(3))))).toBe("two");
});

test("where a file cannot be loaded, the block stays, and is asked for once", async ({
  page,
  course,
}) => {
  for (const file of ["sample-run-blocks.js", "one.json", "sample-run.js"]) {
    let asked = 0;
    await page.route(`**/${file}`, (route) => ++asked && route.abort());
    const failed = page.waitForEvent("requestfailed");
    await page.goto(course(pre(LONG)));
    await failed;
    await page.evaluate(() => document.body.append("More"));
    await layoutOf(page);
    await expect(page.locator("pre"), file).toBeVisible();
    expect(asked, file).toBe(1);
    await page.unrouteAll();
  }
});

// compare.html with a student's source. The programs here solve no assignment.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { strToU8, zipSync } from "fflate";
import { drop, expect, sample, test } from "./fixtures.js";

test.setTimeout(240_000);
const slowly = expect.configure({ timeout: 120_000 });

function pick(page, files) {
  const payloads = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.locator("[name=source]").setInputFiles(payloads);
}
const verdicts = (page) => page.locator("#results [data-verdict]");
const summaries = (page) => page.locator("#results summary");
const editor = (page) => page.getByRole("textbox", { name: /^Source of/ });
const terminal = (page) => page.locator("sample-run");
const screen = (page) => terminal(page).evaluate((element) => element.screenText?.());

const OVEN = String.raw`#include <stdio.h>
#include "unit.h"
int main(int argc, char **argv) {
  int heat, limit = 0;
  FILE *file = fopen("limit.dat", "r");
  fscanf(file, "%d", &limit);
  fprintf(stderr, "not graded\n");
  printf("Oven: ");
  scanf("%d", &heat);
  if (heat == 1) __builtin_trap();
  if (heat == 2) for (volatile int on = 1; on;) {}
  if (heat == 3) while (scanf("%d", &heat) != 1) printf("Try again\n");
  printf("%d of %d %s %s\n", heat, limit, UNIT, argc > 1 ? argv[1] : "set");
}`;

test("C gets a verdict for each sample, in a beginner's words, and can be played", async ({
  page,
  site,
}) => {
  const samples = [
    "[[:argv ./oven fan]]\nOven: [[180]]\n180 of 250 C fan\n",
    ...[9, 1, 2, 3].map((heat) => `Oven: [[${heat}]]\n${heat} of 250 C  set\n`),
  ];
  const query = samples.map((text, index) => `src=${site.put(`oven-${index}.txt`, text)}`);
  const requests = [];
  page.context().on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  const downloads = () => requests.filter((line) => /^GET .*llvm/.test(line)).length;
  await page.goto(`/compare.html?${query.join("&")}`);
  await expect(page.locator("#source")).toBeVisible();
  expect(downloads()).toBe(0);

  await pick(page, {
    "oven.c": "int main() {\n  oops\n}",
    "unit.h": '#define UNIT "C"',
    "limit.dat": "250",
  });
  await slowly(page.locator("#results pre")).toContainText(/oven\.c:2:\d+: error/);
  await expect(page.locator("[data-source='oven.c:2']")).toContainText("oops");
  await expect(page.locator(".cm-lintRange-error").first()).toHaveText("oops");
  await drop(editor(page), "oven.c", OVEN);
  await slowly(summaries(page)).toHaveText([
    /matches/,
    /line 2: a space is missing/,
    /Not a match/,
    /timed out/,
    /endless/,
  ]);
  for (const [index, line] of [13, 10, 11, 12].entries()) {
    const cited = verdicts(page)
      .nth(index + 1)
      .locator("[data-source]")
      .first();
    await expect(cited).toHaveAttribute("data-source", `oven.c:${line}`);
  }
  await page.getByLabel("-b", { exact: false }).first().check();
  await expect(verdicts(page).nth(1)).toHaveAttribute("data-verdict", "match");
  await expect(verdicts(page).nth(1)).toHaveAttribute("open");

  const before = downloads();
  await page.reload();
  await expect(verdicts(page)).toHaveCount(5);
  await verdicts(page).first().locator("summary").click();
  await verdicts(page).first().getByRole("button", { name: "Replay" }).click();
  await slowly.poll(() => screen(page)).toContain("180 of 250 C fan");
  await page.getByRole("button", { name: "Play your program" }).click();
  await slowly.poll(() => screen(page)).toMatch(/Oven: $/);
  await page.keyboard.type("77\n");
  await slowly.poll(() => screen(page)).toContain("77 of 250 C set");

  await pick(page, { "two.c": '#include <stdio.h>\nint main() { puts("1"); }' });
  await slowly(summaries(page).first()).toContainText('"1" in place of');
  await expect(page.locator("#choice")).toHaveText(/Files used: two.c.*left out: oven.c/);
  await pick(page, { "oven.c": OVEN, "two.c": "int main() {}" });
  await slowly(page.locator("#refusal")).toContainText(
    "each of oven.c, two.c could be the program",
  );
  expect([before > 0, downloads()]).toEqual([true, before]);
  expect(requests.filter((line) => !/^(GET|HEAD) (blob:)?http:\/\/127/.test(line))).toEqual([]);
});

test("the game's rps.cpp is run by itself, and the S'more is optional", async ({ page }) => {
  // It recites the first sample, or for the S'more's two empty names says that it has none.
  const stdout = readFileSync(sample("sample-run-1"), "utf8").replace(/\[\[.*\]\]\n/g, "");
  const game = {
    "rps.cpp": `#include <stdio.h>
void rps() {
  if (getchar() == 10 && getchar() == 10 && getchar() == '2' && getchar() && getchar() == 'l')
    for (;;) puts("Under Construction");
  fputs(${JSON.stringify(stdout)}, stdout);
}`,
  };
  const project = {
    "start.cpp":
      '#include <stdio.h>\nvoid rps(); void startTests();\nint main() { puts("Menu"); getchar() == 49 ? startTests() : rps(); }',
    "test.cpp": "void startTests() {}",
    "main.cpp": '#include <stdio.h>\nint main() { puts("Hello, World!"); }',
  };
  await page.goto("/compare.html");
  for (const files of [game, project]) {
    await pick(page, files);
    await expect(page.locator("#files")).toContainText(Object.keys(files).at(-1));
    await slowly(summaries(page)).toHaveText([/matches/, /Not a match/, /Not a match/, /Optional/]);
    await expect(page.locator("#progress")).toHaveText("Matching: 1 of 3");
  }
  await expect(page.locator("#choice")).toContainText("left out: main.cpp, start.cpp, test.cpp");
});

const GRADES = `import cs101
limit = int(open("limit.txt").read())
score = cs101.ask("Score: ")
print("Pass" if score >= limit else "Fial")
`;
const FIXED = GRADES.replace("Fial", "Fail");

async function openGrades(page, site, more = {}) {
  const given = (path, text) => [{ path, url: site.put(`given/${path}`, text).slice(1) }];
  const assignment = {
    version: 1,
    title: "Grades <2>",
    flags: "B",
    selfCheck: "source",
    language: "python",
    samples: [
      { name: "High", transcript: "Score: [[90]]\nPass\n\n" },
      { name: "Low", transcript: "Score: [[10]]\nFail\n" },
    ],
    provide: given("cs101.py", "def ask(prompt): return int(input(prompt))\n"),
    files: given("limit.txt", "50"),
    ...more,
  };
  site.put("assignments/grades.json", JSON.stringify(assignment));
  await page.goto("/compare.html?assignment=grades");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Grades <2>");
}

test("an assignment names the line, takes a fix in the page, and loses no edit", async ({
  page,
  site,
}) => {
  await openGrades(page, site);
  const saved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  const zip = zipSync({ a2: { "grades.py": strToU8(saved(GRADES)), ".idea/x.py": strToU8("(") } });
  await pick(page, { "a2.zip": zip });
  await slowly(summaries(page)).toHaveText([/matches/, /Not a match/]);
  await expect(page.locator("#files li")).toHaveText([/^grades.py/, /cs101.py/, /limit.txt/]);
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("print");
  const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  await page.locator("[data-source='grades.py:4']").getByText("Fial").click();
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText(FIXED.split("\n")[3]);
  await page.keyboard.press("Control+Enter");
  await slowly(summaries(page)).toHaveText([/matches/, /matches/]);
  await expect(editor(page)).toBeFocused();
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);

  const asked = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    return dialog.type() === "confirm" ? dialog.dismiss() : dialog.accept();
  });
  await pick(page, { "grades.py": saved(GRADES) });
  await expect(page.locator("#notice")).toContainText("for your edit of grades.py");
  await page.getByRole("button", { name: "Remove grades.py" }).click();
  await page.reload();
  expect(asked).toEqual(["confirm", "confirm", "beforeunload"]);
  await expect(editor(page)).toContainText("Fail");
  const downloading = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toBe(saved(FIXED));
  await page.getByRole("button", { name: "Remove grades.py" }).click();
  await expect(editor(page)).toBeHidden();
  expect(asked).toHaveLength(3);
});

test("a verdict is only for the code that was checked, and a phone keeps its place", async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  const beyond = site.put("beyond.json", JSON.stringify(["Score: [[50]]\nPass\n"]));
  await openGrades(page, site, { beyond });
  await pick(page, { "grades.py": GRADES });
  await slowly(summaries(page)).toHaveText([/matches/, /Not a match/]);
  await editor(page).press("Control+Home");
  await page.keyboard.insertText("# One\n# Two\n");
  await expect(verdicts(page)).toHaveCount(0);
  await page.locator("[data-source='grades.py:4']").click();
  await expect(page.locator(".cm-activeLine")).toContainText("Fial");
  await page.keyboard.press("Shift+End");
  await page.keyboard.insertText(FIXED.split("\n")[3]);

  // Safari does not hold a place by itself.
  await page.addStyleTag({ content: "* { overflow-anchor: none }" });
  await page.locator("#desk").evaluate((desk) => desk.scrollIntoView({ block: "end" }));
  const top = async () => (await page.locator("#desk").boundingBox()).y;
  const before = await top();
  await page.keyboard.press("Control+Enter");
  await slowly(page.locator("#outcome")).toHaveText("Matching: 2 of 2");
  await expect(page.locator("[data-beyond]")).toHaveCount(1);
  expect(Math.abs((await top()) - before)).toBeLessThan(4);

  const shown = page.locator("#results :is([data-verdict], [data-beyond])");
  await page.keyboard.insertText(" oops");
  await expect(shown).toHaveCount(0);
  await page.getByRole("button", { name: "Download" }).click();
  await page.reload();
  await expect(page.locator("#progress")).toHaveText("Edited: check again");
  await expect(shown).toHaveCount(0);
  await editor(page).press("Control+End");
  await page.keyboard.press("ArrowLeft");
  for (const _ of " oops") await page.keyboard.press("Backspace");
  await expect(page.locator("#progress")).toHaveText("Matching: 2 of 2");
});

test("a dropped folder is checked again when a file in it is saved", async ({ page, site }) => {
  await openGrades(page, site);
  site.put("desk/a2/grades.py", GRADES);
  const data = { items: [], files: [join(site.folder, "desk/a2")], dragOperationsMask: 1 };
  const chromium = await page.context().newCDPSession(page);
  const dropFolder = async () => {
    const { x, y } = await page.locator(".drop").boundingBox();
    for (const type of ["dragEnter", "dragOver", "drop"])
      await chromium.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 20, data });
  };
  await dropFolder();
  await slowly(summaries(page)).toHaveText([/matches/, /Not a match/]);
  await expect(page.locator("#watching")).toBeVisible();
  site.put("desk/a2/grades.py", FIXED);
  await slowly(summaries(page)).toHaveText([/matches/, /matches/]);
  await expect(editor(page)).toContainText("Fail");

  // Firefox and Safari give no handles.
  await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
  site.put("desk/a2/notes/todo.txt", "");
  await dropFolder();
  await expect(page.locator("#files")).toContainText("notes/todo.txt");
  await expect(page.locator("#watching")).toBeHidden();

  // A second download replaces the first, and another folder replaces all.
  await pick(page, { "grades (1).py": GRADES });
  await slowly(summaries(page)).toHaveText([/matches/, /Not a match/]);
  await pick(page, { "b.zip": zipSync({ b: { "mine.py": strToU8(FIXED) } }) });
  await expect(page.locator("#files li")).toHaveText([/^mine.py/, /cs101.py/, /limit.txt/]);
  await slowly(page.locator("#choice")).toHaveText("Files used: mine.py.");

  await openGrades(page, site, { selfCheck: "paste" });
  await expect(page.locator("#source")).toHaveCount(0);
  await expect(page.getByRole("option")).toHaveText(["High", "Low"]);
});

const EDITED = {
  "twice.py": ["n = int(input('N: '))\nprint(n * 2)", "print(n * 3)", "print(n *"],
  "twice.c": [
    '#include <stdio.h>\nint main() { int n; printf("N: "); scanf("%d", &n);\nprintf("%d", n * 2); }',
    'printf("%d", n * 3); }',
    "oops }",
  ],
};

for (const [name, [source, changed, broken]] of Object.entries(EDITED)) {
  test(`edit runs a changed ${name} with the same inputs`, async ({ page, site }) => {
    await page.goto(
      site.page(`<sample-run program="${site.put(name, source)}" edit></sample-run>`),
    );
    await slowly.poll(() => screen(page)).toMatch(/N: $/);
    await terminal(page).locator(".frame").click();
    await page.keyboard.type("7\n");
    await slowly.poll(() => screen(page)).toContain("14");
    const runWith = async (lastLine) => {
      await editor(page).press("Control+End");
      await page.keyboard.press("Shift+Home");
      await page.keyboard.insertText(lastLine);
      await page.keyboard.press("Control+Enter");
    };
    await runWith(broken);
    await slowly(terminal(page)).toContainText(/SyntaxError|error: /);
    await runWith(changed);
    await slowly.poll(() => screen(page)).toMatch(/N: 7\n21/);
    await expect(editor(page)).toBeFocused();
  });
}

test("Python runs with its modules and the sample's seed, and can be played", async ({
  page,
  site,
}) => {
  // The clock starts at the seed.
  const samples = ["[[:seed 7]]\nName: [[Ada]]\nAda 7\n", "Name: [[]]\nNobody\n"];
  await page.goto(
    `/compare.html?${samples.map((text, n) => `src=${site.put(`py-${n}.txt`, text)}`).join("&")}`,
  );
  await pick(page, {
    "clock.py": "import time\ndef now(): return int(time.time())\n",
    "game.py": 'import clock\nname = input("Name: ")\nname[0]\nprint(name, clock.now())\n',
  });
  await slowly(summaries(page)).toHaveText([/matches/, /IndexError: string index out of range/]);
  await expect(verdicts(page).nth(1)).toContainText(/"game.py", line 3.*IndexError/s);
  await expect(page.locator("[data-source='game.py:3']").first()).toContainText("name[0]");
  await page.getByRole("button", { name: "Play your program" }).click();
  await slowly.poll(() => screen(page)).toMatch(/Name: $/);
});

const ASKS_FOR_A_TERMINAL = {
  "asks.c": `#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main(int argc, char **argv) {
  system(argv[1]);
  puts(isatty(1) ? "terminal" : "pipe");
}`,
  "asks.py": `import os, sys
os.system(sys.argv[1])
print("terminal" if sys.stdout.isatty() else "pipe")`,
};

for (const [name, source] of Object.entries(ASKS_FOR_A_TERMINAL)) {
  // Linux has neither pause nor cls, and its clear prints only where TERM is set.
  test(`${name} is judged without a terminal, as by an autograder`, async ({ page, site }) => {
    const cases = [
      ["pause", "pipe\n", /matches\./],
      ["cls", "pipe\n", /matches\./],
      ["clear", "pipe\n", /Unsure: .*clear/],
      ["pause", "Press any key to continue . . . [[]]\nterminal\n", /Unsure: .* on a terminal/],
      ["cls", "neither\n", /Not a match/],
    ];
    const query = cases.map(
      ([command, text], n) =>
        `src=${site.put(`asks-${n}.txt`, `[[:argv ./a ${command}]]\n${text}`)}`,
    );
    await page.goto(`/compare.html?${query.join("&")}`);
    await pick(page, { [name]: source });
    await slowly(summaries(page)).toHaveText(cases.map((each) => each[2]));
  });
}

test("a source that g++ runs in another order is never green", async ({ page, site }) => {
  await page.goto(`/compare.html?src=${site.put("order.txt", "a\nb\n")}`);
  await pick(page, {
    "order.c":
      '#include <stdio.h>\nvoid both(int a, int b) {}\nint main() { both(puts("a"), puts("b")); }',
  });
  await slowly(summaries(page)).toHaveText([/Unsure: order.c:3: .*right to left/]);
});

test("stderr, a stray output file and a sample without a run are explained", async ({
  page,
  site,
}) => {
  await page.goto(`/compare.html?src=${site.put("warns.txt", "warning\nBye\n")}&src=/gone.txt`);
  await pick(page, { "good.py": 'import sys\nprint("warning", file=sys.stderr)\nprint("Bye")' });
  await slowly(summaries(page)).toHaveText([/Unsure: .*stderr/]);
  const unchecked = page.locator(".unchecked");
  await expect(unchecked).toHaveText([/Not checked: .*gone/]);
  await page.locator("#transcript-file").setInputFiles({
    name: "more.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("Hi\n"),
  });
  await expect(unchecked).toHaveText([/more.txt Not checked/, /gone/]);
  await page.reload();
  await expect(unchecked).toHaveText([/more.txt Not checked/, /gone/]);

  await pick(page, { "bad.py": "\nprint(" });
  await slowly(page.locator("#refusal pre")).toContainText(/bad.py:2.*never closed/);
  await expect(verdicts(page)).toHaveCount(0);
  await pick(page, { "output.txt": "Bye\n" });
  await expect(page.locator("#results")).toContainText(/Added as data .*: output.txt/);
});

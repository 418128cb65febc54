// compare.html with a student's source. The programs here solve no assignment.

import { readFileSync } from "node:fs";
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
  await drop(page.getByRole("textbox"), "oven.c", OVEN);
  await slowly(page.locator("#results summary")).toHaveText([
    /matches/,
    /line 2: a space is missing/,
    /trap/,
    /timed out/,
    /endless/,
  ]);
  await expect(verdicts(page).nth(2)).toContainText("Your program crashed");
  await expect(verdicts(page).nth(4)).toContainText("asks for more input than this sample has");
  await page.getByLabel("-b", { exact: false }).first().check();
  await expect(verdicts(page).nth(1)).toHaveAttribute("data-verdict", "match");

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

  // A missing #include that `build` overlooks is overlooked here too.
  await pick(page, {
    "lax.cpp":
      "#include <iostream>\nint main() { int all[] = {2, 1}; std::sort(all, all + 2); std::cout << *all; }",
  });
  await slowly(page.locator("#results summary").first()).toContainText('"1" in place of');

  await pick(page, { "throws.cpp": "int main() { throw 1; }" });
  await slowly(page.locator("#results [role=alert]")).toContainText(/exceptions.*paste/);
  expect([before > 0, downloads()]).toEqual([true, before]);
  expect(requests.filter((line) => !/^(GET|HEAD) (blob:)?http:\/\/127/.test(line))).toEqual([]);
});

test("the game's rps.cpp is run without a main, and past the launcher's menu", async ({ page }) => {
  // It recites the first sample, whatever is typed.
  const stdout = readFileSync(sample("sample-run-1"), "utf8").replace(/\[\[.*\]\]\n/g, "");
  const game = {
    "rps.cpp": `#include <stdio.h>\nvoid rps() {\n  fputs(${JSON.stringify(stdout)}, stdout);\n}`,
  };
  const start =
    '#include <stdio.h>\nvoid rps(); void startTests();\nint main() { puts("Menu"); getchar() == 49 ? startTests() : rps(); }';
  await page.goto("/compare.html");
  for (const files of [game, { ...game, "start.cpp": start, "test.cpp": "void startTests() {}" }]) {
    await pick(page, files);
    await expect(page.locator(".files")).toContainText(Object.keys(files).join(", "));
    await slowly(page.locator("#results summary")).toHaveText([
      /matches/,
      ...Array(3).fill(/Not a match/),
    ]);
  }
});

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
  await slowly(page.locator("#results summary")).toHaveText([
    /matches/,
    /IndexError: string index out of range \(game\.py, line 3\)/,
  ]);
  await expect(verdicts(page).nth(1)).toContainText(/"game.py", line 3.*IndexError/s);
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
      ["clear", "pipe\n", /Unsure: system\("clear"\)/],
      ["pause", "Press any key to continue . . . [[]]\nterminal\n", /Unsure: .* on a terminal/],
      ["cls", "neither\n", /Not a match/],
    ];
    const query = cases.map(
      ([command, text], n) =>
        `src=${site.put(`asks-${n}.txt`, `[[:argv ./a ${command}]]\n${text}`)}`,
    );
    await page.goto(`/compare.html?${query.join("&")}`);
    await pick(page, { [name]: source });
    await slowly(page.locator("#results summary")).toHaveText(cases.map((each) => each[2]));
  });
}

test("a source that g++ runs in another order is never green", async ({ page, site }) => {
  await page.goto(`/compare.html?src=${site.put("order.txt", "a\nb\n")}`);
  await pick(page, {
    "order.c":
      '#include <stdio.h>\nvoid both(int a, int b) {}\nint main() { both(puts("a"), puts("b")); }',
  });
  await slowly(page.locator("#results summary")).toHaveText([/Unsure: order.c:3: .*right to left/]);
});

test("stderr, a stray output file and a sample without a run are explained", async ({
  page,
  site,
}) => {
  await page.goto(`/compare.html?src=${site.put("warns.txt", "warning\nBye\n")}&src=/gone.txt`);
  await pick(page, { "good.py": 'import sys\nprint("warning", file=sys.stderr)\nprint("Bye")' });
  await slowly(page.locator("#results summary")).toHaveText([/Unsure: .*stderr/]);
  const unchecked = page.locator(".unchecked");
  await expect(unchecked).toHaveText([/Not checked: .*gone/]);
  await page.locator("#transcript-file").setInputFiles({
    name: "more.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("Hi\n"),
  });
  await expect(unchecked).toHaveText([/Not checked: more.txt/, /gone/]);
  await page.reload();
  await expect(unchecked).toHaveText([/Not checked: more.txt/, /gone/]);

  await pick(page, { "bad.py": "\nprint(" });
  await slowly(verdicts(page).last()).toContainText("never closed (bad.py, line 2)");
  await pick(page, { "output.txt": "Bye\n" });
  await expect(page.locator("#results")).toContainText(
    /output.txt was added .* bad.py was run again/,
  );
});

// An ordinary Node program in the page.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { call, expect, openTerminal, status, test } from "./fixtures.js";

/** The element for this source, once it is built. It has no `isolate`. */
function built(site, name, code) {
  const [source, output] = [name, "built.mjs"].map((each) => test.info().outputPath(each));
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(source, code);
  execFileSync(process.execPath, ["dist/cli.js", "build", source, "-o", output]);
  site.put("built.mjs", readFileSync(output));
  return '<sample-run autofocus program="built.mjs"></sample-run>';
}

test("the example runs in a worker, and a step back or a link repeats its chance @firefox", async ({
  host,
  site,
  page,
}) => {
  const element = built(site, "quiz.ts", readFileSync("examples/quiz.ts"));
  const terminal = await host(element, '<script src="/sample-run.js"></script>');
  await terminal.enter("Ada", "0");
  const screen = await terminal.screenText();
  expect(screen).toMatch(/^Your name: Ada\n1\. What is \d x \d\? 0\nNo, \d+\.\n2\. What is/);
  expect(page.workers()).not.toEqual([]);
  await call(terminal, "seek", 1);
  await terminal.enter("0");
  expect(await terminal.screenText()).toBe(screen);
  const reopened = await openTerminal(page, await call(terminal, "shareUrl"));
  expect(await reopened.screenText()).toBe(screen);
});

test.describe(() => {
  // Firefox reports a rejection in a worker though it was handled, and a read that waits is one.
  test.use({ ownError: /boom|unreachable executed/ });

  test("a blocking read waits unseen, and a rejection names its line @firefox", async ({
    host,
    site,
  }) => {
    const code = `async function main() {
    try { console.log(prompt("a: ") + prompt("b: ")); } catch { console.log("caught"); }
    await prompt("c: ");
    throw new TypeError("boom");
  }
  main();`;
    const terminal = await host(built(site, "sync.js", code));
    await terminal.enter("1", "2", "3");
    expect(await terminal.screenText()).toBe("a: 1\nb: 2\n12\nc: 3\nsync.js:4\nTypeError: boom\n");
    await expect(status(terminal)).toContainText("exit code 1");
  });
});

// Python in the page, from a site that `site --python` wrote, with JSPI and without.

import { readFileSync } from "node:fs";
import { tool } from "../scripts/tools.mjs";
import { AS_NATIVE, FILES, inputsOf, native } from "../src/languages/python/cases.fixture.js";
import { call, cli, expect, status, test } from "./fixtures.js";

const LIVE = '<sample-run autofocus program="/course/main.py"></sample-run>';
const script = (folder) => `<script src="${folder}/sample-run.js"></script>`;

test.beforeAll(({ site }) => {
  for (const [path, text] of Object.entries(FILES)) site.put(`course/${path}`, text);
  for (const name of ["with", "without"]) cli("site", `${site.folder}/${name}`, "--python");
  const worker = readFileSync("dist/web/sample-run-worker.js", "utf8");
  site.put("without/sample-run-worker.js", `delete WebAssembly.Suspending;${worker}`);
});

for (const jspi of ["with", "without"]) {
  test(`${jspi} JSPI, a program does as on python3, and the page outlives it`, async ({
    host,
    page,
  }) => {
    const terminal = await host(LIVE, script(`/${jspi}`));
    const play = async (...inputs) => {
      await call(terminal, "start", [], 7);
      await terminal.enter(...inputs);
      return terminal.screenText();
    };
    await play();
    expect(
      await page
        .workers()
        .at(-1)
        .evaluate(() => "Suspending" in WebAssembly),
    ).toBe(jspi === "with");

    for (const name of tool("python") ? [...Object.keys(AS_NATIVE), "leftovers"] : []) {
      const screen = await play(...inputsOf(name));
      const { ending } = await call(terminal, "transcript");
      expect({ screen, code: ending }).toEqual(native(tool("python"), name));
    }
    expect(await play("password", "secret", "Ada")).toBe(
      "Case: password\nPassword: \nName: Ada\n6 Ada\n",
    );

    const dice = await play("chance", "");
    await call(terminal, "seek", 1);
    await terminal.enter("");
    expect(await terminal.screenText()).toBe(dice);

    await call(terminal, "start", ["attribute"]);
    await expect(terminal.element).toContainText(/stack overflow|RecursionError/);

    await call(terminal, "start", []);
    await page.keyboard.type("loop\n");
    await expect(terminal.element).toContainText("looping");
    await page.keyboard.press("Control+c");
    await expect(status(terminal)).toContainText("Interrupted");
    // This is another worker, and so another start of Python.
    expect(await play("chance", "")).toBe(dice);
  });
}

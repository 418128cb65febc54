import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";

const greet = (ending) => `print("Hello, " + input("Name: ") + "${ending}")\n`;
const HOSTILE = "<img src=x onerror=alert(1)></template></script>";

test("the class's page works from a file, and students' text stays text", async ({
  page,
}, info) => {
  const files = {
    "sample-run.yaml":
      "out: site/run\nassignments:\n  a: { source: _sol/a.py, hidden: _sol/z.txt }\n",
    "_sol/a.py": greet("!"),
    "_sol/z.txt": "Name: [[Zed]]\nHello, Zed!\n",
    "_class/<b onclick=x>.py": greet(HOSTILE),
    "_class/ada.py": greet("!"),
    "_class/bo.py": greet("."),
    "_class/cy.py": `# Cy\n${greet(".")}`,
  };
  const cwd = info.outputPath("course");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const command = [resolve("dist/cli.js"), "grade", "_class", "-o", "_marks", "--trust"];
  execFileSync(process.execPath, command, { cwd, stdio: "ignore" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(pathToFileURL(join(cwd, "_marks/index.html")).href);

  const largest = page.locator("#mistakes > details").first();
  await expect(largest).toContainText('2 students Hidden test _sol/z: line 2: "." in place of "!"');
  await largest.locator("summary").click();
  await largest.getByRole("link", { name: "cy" }).click();
  const row = page.locator("#students > details[open]");
  await expect(row).toContainText("Printed by cy.py:2");
  await row.getByText("Replay this run").click();
  const replay = row.locator("sample-run");
  await replay.getByRole("button", { name: "Play" }).click();
  await expect(replay.locator(".xterm-rows")).toContainText("Hello, Zed.");

  await page.getByLabel("Find a name").fill("<b");
  await page.locator("#students > details:visible > summary").click();
  await expect(page.locator("#students > details:visible")).toContainText(HOSTILE);
  expect([await page.locator("img, [onclick]").count(), errors]).toEqual([0, []]);
});

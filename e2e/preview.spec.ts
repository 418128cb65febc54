// `serve` follows every save.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { openTerminal } from "sample-run/playwright";
import { test as base, expect } from "./fixtures.js";

const program = (word) => `export default async (io) => {
  for (;;) {
    io.write("Number: ");
    const line = await io.readLine();
    if (line === "q") return;
    io.write(\`${word} \${2 * line}\\n\`);
  }
};`;
const block = (number) => `\`\`\`\nNumber: ${number}\nTwice ${2 * number}\nNumber: q\n\`\`\`\n`;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from this pattern
  staff: async ({}, use) => {
    const cwd = mkdtempSync(join(tmpdir(), "preview-"));
    const servers = [];
    await use({
      files: () => readdirSync(cwd).sort(),
      /** As most editors save: a new file takes the old one's place. */
      save(name, text) {
        writeFileSync(join(cwd, "draft"), text);
        renameSync(join(cwd, "draft"), join(cwd, name));
      },
      async serve(...args) {
        const server = spawn(
          process.execPath,
          [resolve("dist/cli.js"), "serve", "--port", "0", ...args],
          { cwd },
        );
        servers.push(server);
        return /http:\S+/.exec(String(await once(server.stdout, "data")))[0];
      },
    });
    for (const server of servers) server.kill();
    rmSync(cwd, { recursive: true });
  },
});

test("a course's preview follows its solution, its page and its file", async ({ page, staff }) => {
  const course = "out: out\nassignments:\n  twice: { pages: a.md, source: a.mjs }\n";
  staff.save("sample-run.yaml", course);
  staff.save("a.md", `# Doubling\n\n${block(4)}`);
  staff.save("a.mjs", program("Twice"));
  await page.goto(await staff.serve());
  await expect(page.getByRole("heading", { name: "Doubling" })).toBeVisible();
  await expect(page.getByText("1 passed")).toBeVisible();
  const terminal = await openTerminal(page);
  await terminal.enter("7");

  staff.save("a.md", `# Doubling\n\n${block(4)}\n${block(5)}`);
  await expect(page.getByText("2 passed")).toBeVisible();
  expect(await terminal.screenText()).toBe("Number: 7\nTwice 14\nNumber: ");

  staff.save("a.mjs", "export default (");
  await expect(
    page
      .locator(".fault")
      .filter({ hasText: /Unexpected/ })
      .first(),
  ).toBeVisible();
  staff.save("a.mjs", program("Double"));
  await expect(page.getByText("2 failed")).toBeVisible();
  await expect.poll(() => terminal.screenText()).toBe("Number: 7\nDouble 14\nNumber: ");

  staff.save("sample-run.yaml", course.replace("pages", "page"));
  await expect(page.getByText("line 3: page: no such key")).toBeVisible();
  staff.save("sample-run.yaml", course);
  await expect(page.getByText("no such key")).toBeHidden();
  expect(staff.files()).toEqual(["a.md", "a.mjs", "sample-run.yaml"]);
});

test("with recorded answers, a run follows a save that breaks its sample, and one that changes it", async ({
  page,
  staff,
}) => {
  const script = (word) => `printf "Number: "\nread n\necho "${word} $((2 * n))"\n`;
  const pageOf = (word) => `\`\`\`\nNumber: 4\n${word} 8\n\`\`\`\n`;
  const keys = '{ pages: a.md, source: a.sh, run: sh a.sh, answers: ["7"] }';
  staff.save("sample-run.yaml", `out: out\nassignments:\n  twice: ${keys}\n`);
  staff.save("a.md", pageOf("Twice"));
  staff.save("a.sh", script("Twice"));
  await page.goto(await staff.serve());
  await expect(page.getByText("1 passed")).toBeVisible();
  await (await openTerminal(page)).enter("7");
  const screen = () => page.locator("sample-run").evaluate((element) => element.screenText());

  staff.save("a.sh", script("Double"));
  await expect.poll(screen).toContain("Number: 7\nDouble 14");
  // The page is saved while the run still waits for the program of the save before.
  let release = () => {};
  const released = new Promise((done) => (release = done));
  await page.route("**/*.answers*", (route) => released.then(() => route.continue()));
  const asked = page.waitForRequest("**/*.answers*");
  staff.save("a.sh", script("Then"));
  await asked;
  staff.save("a.md", pageOf("Then"));
  await expect(page.getByText("1 passed")).toBeVisible();
  release();
  await expect.poll(() => screen().catch(String)).toContain("Number: 7\nThen 14");
});

test("serve --program runs each save with the same inputs, and so does Restart", async ({
  page,
  staff,
}) => {
  staff.save("a.mjs", program("Twice"));
  const terminal = await openTerminal(page, await staff.serve("--program", "a.mjs"));
  await terminal.enter("7");
  staff.save("a.mjs", program("Double"));
  await expect.poll(() => terminal.screenText()).toBe("Number: 7\nDouble 14\nNumber: ");
  await page.getByRole("button", { name: "Restart" }).click();
  await terminal.enter("8");
  expect(await terminal.screenText()).toBe("Number: 8\nDouble 16\nNumber: ");
});

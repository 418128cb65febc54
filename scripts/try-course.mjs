// A term from end to end, by docs/course.md alone: from pages with plain samples to a site on which
// a student takes them over, and a CI check that fails when a prompt changes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { openTerminals } from "sample-run/playwright";
import { examplesIn, followPage, shell } from "./manual.mjs";

const MANUAL = "docs/course.md";
const SLOW = { timeout: 60_000 };

/** `spec` is what npm installs the package from. */
export async function tryCourse(cwd, spec, browser) {
  fs.mkdirSync(cwd);
  const run = (command, code) => shell(command, { cwd }, code);
  const put = (file, text) => fs.writeFileSync(join(cwd, file), text);
  put("package.json", "{}");
  run(`npm install --save-dev --no-audit --prefer-offline '${spec}'`);
  const [peers] = examplesIn("README.md", "sh").filter((block) => block.includes("pyodide"));
  run(
    peers
      .replace(/^.*<.*\n/gm, "")
      .replaceAll("npm install", "npm install --no-audit --prefer-offline"),
  );
  followPage(MANUAL, { cwd });

  run("jekyll build --quiet --baseurl /course --destination _hosted/course");
  const secret = "cafe.cpp dice.py grades.py Bank.* just-below-d.txt *.lock *game*";
  for (const name of secret.split(" ")) assert.equal(run(`find _hosted -name '${name}'`), "");

  const server = spawn("node_modules/.bin/sample-run", ["serve", "_hosted", "--port", "0"], {
    cwd,
  });
  const page = await browser.newPage();
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    await takeOver(page, `${url}course/`);
  } finally {
    await page.close();
    server.kill();
  }

  // What a fresh clone lacks.
  run("rm -r _hosted sample-run");
  const lock = fs.readFileSync(join(cwd, "sample-run.lock"), "utf8");
  const workflow = examplesIn(MANUAL, "yaml").find((block) => block.includes("runs-on"));
  const steps = workflow.match(/(?<=- run: )npx .*/g).join(" && ");
  run(steps);
  assert.equal(fs.readFileSync(join(cwd, "sample-run.lock"), "utf8"), lock);
  run("sed -i 's/Withdraw:/Amount:/' _solutions/Bank.java");
  assert.match(run(steps, 1), /^::error file=p3.md,line=12,.*Amount:/m);
}

async function takeOver(page, site) {
  const open = async (name, count) => {
    await page.goto(site + name);
    await page
      .locator("sample-run")
      .nth(count - 1)
      .waitFor(SLOW);
    return openTerminals(page, undefined, SLOW);
  };
  const [grades] = await open("p1.html", 2);
  await grades.enter("100");
  assert.equal(await grades.screenText(), "Score: 100\nYou get A.\n");

  const [cafe, inList, dice] = await open("p2.html", 3);
  await cafe.enter("scone", "3");
  assert.equal(
    await cafe.screenText(),
    "$ ./cafe\nWe have 3 things.\nItem: scone\nHow many? 3\nThat is 900 cents.\n",
  );
  assert.equal(await inList.screenText(), "We have 3 things.\nItem: soup\nSorry, no soup.\n");
  await dice.enter("100", "y");
  assert.equal(
    await dice.screenText(),
    "$ python3 dice.py\nSides: 100\nRoll? y\nYou rolled 42\nRoll? ",
  );

  const [bank] = await open("p3.html", 2);
  await bank.enter("abc");
  assert.match(await bank.screenText(), /Withdraw: abc\nThat is not an amount\.\n$/);
  await page.getByRole("link", { name: "Check my program" }).first().click();
  await page.getByRole("heading", { name: "Project 3" }).waitFor(SLOW);
}

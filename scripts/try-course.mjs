// A term from end to end, by docs/embedding.md alone: from a page with plain samples to a site on
// which a student takes them over, and a CI check that fails when a prompt changes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { openTerminals } from "sample-run/playwright";
import { examplesIn, followPage, shell } from "./manual.mjs";

const MANUAL = "docs/embedding.md";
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

  put("p3.md", `---\n---\n${examplesIn(MANUAL, "liquid")[0]}\n2. Win it.\n`);
  run("npx sample-run build node_modules/sample-run/examples/guess.cpp -o assets/guess.wasm");
  run("jekyll build --quiet --baseurl /course --destination _hosted/course");
  assert.deepEqual(run("find _hosted -name '*.cpp' -o -name dice.py -o -name '*game*'"), "");
  assert.match(run("npx sample-run check _hosted/course/p[23].html --root _hosted"), /\n4 passed/);

  const [workflow, mkdocs] = examplesIn(MANUAL, "yaml");
  put("mkdocs.yml", `site_name: Course\ntheme: { name: mkdocs, highlightjs: false }\n${mkdocs}`);
  run("mkdir docs && cp -r assets docs && grep -v '<script' p2.md > docs/p2.md");
  run("mkdocs build --quiet --site-dir _hosted/mk");

  const server = spawn("node_modules/.bin/sample-run", ["serve", "_hosted", "--port", "0"], {
    cwd,
  });
  const page = await browser.newPage();
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    // MkDocs's theme asks for fonts from elsewhere.
    await page.route(
      (asked) => asked.hostname !== "127.0.0.1",
      (route) => route.abort(),
    );
    for (const path of ["course/p2.html", "mk/p2.html"]) await takeOver(page, url + path);
    const [guess] = await openTerminals(page, `${url}course/p3.html`, SLOW);
    await guess.enter("Grace");
    assert.equal(await page.locator("ol > li").count(), 2);
    assert.match(await guess.screenText(), /^Your name: Grace\nGame number/);
  } finally {
    await page.close();
    server.kill();
  }

  const steps = workflow.match(/(?<=- run: )npx .*/g).join(" && ");
  run(steps);
  run("sed -i 's/How many?/Count:/' _solutions/cafe.cpp");
  assert.match(run(steps, 1), /^::error file=p2.md,line=16,.*Count:/m);
}

async function takeOver(page, url) {
  const [cafe, inList, dice] = await openTerminals(page, url, SLOW);
  await cafe.enter("scone", "3");
  assert.equal(
    await cafe.screenText(),
    "$ ./cafe\nWe have 3 things.\nItem: scone\nHow many? 3\nThat is 900 cents.\n",
  );
  assert.equal(await page.locator("ol > li sample-run").count(), 1);
  assert.equal(await inList.screenText(), "We have 3 things.\nItem: soup\nSorry, no soup.\n");
  await dice.enter("1", "y");
  assert.equal(
    await dice.screenText(),
    "$ python3 dice.py\nSides: 1\nRoll? y\nYou rolled 1\nRoll? ",
  );
}

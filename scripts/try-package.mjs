// Installs the package as users do, and uses it: from a tarball, and from git's last commit.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { requireChromium } from "./browser.mjs";

const root = resolve(".");
const scratch = fs.mkdtempSync(join(tmpdir(), "package-"));
const run = (cwd, command, args, input) =>
  execFileSync(command, args, { cwd, input, encoding: "utf8", stdio: "pipe" });
const example = (page, language) =>
  new RegExp(`\`\`\`${language}\n(import [^\`]*)\`\`\``).exec(fs.readFileSync(page, "utf8"))[1];

const TYPES = `import { formatTranscript, type Program, record, type Transcript } from "sample-run";
  import "sample-run/element";
  import { expect, type Terminal } from "sample-run/playwright";
  const program: Program = async (io) => io.write("hi");
  const transcript: Transcript = await record(program, []);
  const text: string = formatTranscript(transcript);
  const seek: Promise<void> = document.createElement("sample-run").seek(1);
  const check = (terminal: Terminal): Promise<void> => expect(terminal).toMatchTranscript(text);
  // @ts-expect-error
  await record("rps", []);`;

async function tryInstall(name, spec) {
  const folder = join(scratch, name);
  const put = (file, text) => fs.writeFileSync(join(folder, file), text);
  const cli = (args, input) => run(folder, "node_modules/.bin/sample-run", args.split(" "), input);
  fs.mkdirSync(folder);
  put("package.json", '{ "type": "module" }');
  run(folder, "npm", ["install", "--no-audit", "--prefer-offline", spec]);

  assert.match(cli("play", "A\nB\n3\n"), /Thanks for playing/);
  cli("site public");
  assert.match(cli("check public/samples/sample-run-1.txt --program rps"), /^ok/);
  const url = ["check", "public/samples/sample-run-1.txt", "--url", "public/index.html"];
  const withoutPlaywright = spawnSync("node_modules/.bin/sample-run", url, {
    cwd: folder,
    encoding: "utf8",
  });
  assert.match(withoutPlaywright.stderr, /needs Playwright/);

  put("library.js", `import "sample-run/element";\n${example("docs/programs.md", "js")}`);
  assert.match(run(folder, "node", ["library.js"]), /Player 1, enter your name: \[\[Ada\]\]/);

  for (const scope of ["@playwright", "@types"]) {
    fs.symlinkSync(join(root, "node_modules", scope), join(folder, "node_modules", scope));
  }
  assert.match(cli(url.join(" ")), /^ok/);
  put("types.ts", TYPES);
  const flags = "--noEmit --strict --module nodenext --target es2022 --types node types.ts";
  run(folder, join(root, "node_modules/.bin/tsc"), flags.split(" "));

  const use = {
    baseURL: pathToFileURL(join(folder, "public/")).href,
    launchOptions: { executablePath },
  };
  put("playwright.config.js", `export default ${JSON.stringify({ use })}`);
  put("game.spec.js", example("docs/testing.md", "js"));
  run(folder, join(root, "node_modules/.bin/playwright"), ["test"]);
  await tryBundled(folder);
  console.log(`The package works from ${name}.`);
}

/** `sample-run/element` in a page that a bundler built. */
async function tryBundled(folder) {
  fs.writeFileSync(join(folder, "app.js"), 'import "sample-run/element";');
  const script = run(folder, join(root, "node_modules/.bin/esbuild"), [
    "app.js",
    "--bundle",
    "--format=esm",
    "--minify",
  ]);
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.setContent('<sample-run program="rps"></sample-run>');
  await page.addScriptTag({ content: script, type: "module" });
  await page.locator(".xterm-rows", { hasText: "Player 1, enter your name" }).waitFor();
  await browser.close();
}

const executablePath = requireChromium();
try {
  const [{ filename }] = JSON.parse(
    run(root, "npm", ["pack", "--json", "--pack-destination", scratch]),
  );
  console.log(run(root, "node_modules/.bin/publint", ["run", join(scratch, filename), "--strict"]));
  await tryInstall("a tarball", join(scratch, filename));
  await tryInstall("a git URL", `git+${pathToFileURL(root)}`);
} finally {
  fs.rmSync(scratch, { recursive: true });
}

// Installs the package as users do, and uses it: from a tarball, and from git's last commit.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { createServer } from "vite5";
import { requireChromium } from "./browser.mjs";
import { examplesIn } from "./manual.mjs";
import { tryCourse } from "./try-course.mjs";

const MAX_INSTALLED_KB = 5000;
const root = resolve(".");
const scratch = fs.mkdtempSync(join(tmpdir(), "package-"));
const run = (cwd, command, args, input) =>
  execFileSync(command, args, { cwd, input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
const example = (page) => examplesIn(page, "js").find((code) => code.startsWith("import "));

/** What `du -sk` gives on a disk with blocks of 4 KB, whichever disk this is. */
function kilobytesOf(path) {
  const entry = fs.lstatSync(path);
  if (!entry.isDirectory()) return entry.isFile() ? 4 * Math.ceil(entry.size / 4096) : 0;
  return fs.readdirSync(path).reduce((sum, name) => sum + kilobytesOf(join(path, name)), 4);
}

const TYPES = `import { check as checkFiles, formatTranscript, type Program, record, type Transcript } from "sample-run";
  import "sample-run/element";
  import { expect, type Terminal } from "sample-run/playwright";
  const program: Program = async (io) => io.write("hi");
  const transcript: Transcript = await record(program, []);
  const text: string = formatTranscript(transcript);
  const seek: Promise<void> = document.createElement("sample-run").seek(1);
  const check = (terminal: Terminal): Promise<void> => expect(terminal).toMatchTranscript(text);
  const line: number | null | undefined = (await checkFiles([], { program: "rps" }))[0]?.line;
  // @ts-expect-error
  await record("rps", []);`;

async function tryInstall(name, spec) {
  const folder = join(scratch, name);
  const put = (file, text) => fs.writeFileSync(join(folder, file), text);
  const cli = (args, input) => run(folder, "node_modules/.bin/sample-run", args.split(" "), input);
  fs.mkdirSync(folder);
  put("package.json", '{ "type": "module" }');
  run(folder, "npm", ["install", "--no-audit", "--prefer-offline", spec]);

  assert.deepEqual(
    fs.readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== "."),
    ["sample-run"],
  );
  const size = kilobytesOf(join(folder, "node_modules"));
  assert.ok(size < MAX_INSTALLED_KB, `The installed package takes ${size} KB.`);
  assert.match(cli("play", "A\nB\n3\n"), /Thanks for playing/);
  cli("site public");
  assert.match(cli("check public/samples/sample-run-1.txt --program rps"), /^ok/);
  const url = ["check", "public/samples/sample-run-1.txt", "--url", "public/index.html"];
  put("a.c", "int main() {}");
  put("a.py", "");
  const withoutPeers = [
    [url, "@playwright/test"],
    [["build", "a.c", "-o", "a.wasm"], "@yowasp/clang"],
    [["play", "a.py"], "pyodide"],
    [["check", url[1], "--tty", "--", "true"], "@lydell/node-pty"],
  ];
  for (const [args, peer] of withoutPeers) {
    const { stderr } = spawnSync("node_modules/.bin/sample-run", args, {
      cwd: folder,
      encoding: "utf8",
    });
    assert.match(stderr, new RegExp(`^[^\\n]*npm install --save-dev ${peer}[^\\n]*\\n$`));
  }

  put("library.js", `import "sample-run/element";\n${example("docs/programs.md")}`);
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
  put("game.spec.js", example("docs/testing.md"));
  run(folder, join(root, "node_modules/.bin/playwright"), ["test"]);
  await tryBundled(folder);
  await tryCourse(join(scratch, `course from ${name}`), spec, browser);
  console.log(`The package works from ${name}, and takes ${size} KB.`);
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
  const page = await browser.newPage();
  await page.setContent('<sample-run program="rps"></sample-run>');
  await page.addScriptTag({ content: script, type: "module" });
  await page.locator(".xterm-rows", { hasText: "Player 1, enter your name" }).waitFor();

  // Vite's development server, with a program that needs the worker.
  fs.writeFileSync(
    join(folder, "index.html"),
    '<script type="module" src="/app.js"></script><sample-run program="/public/sample-run-examples/todo.wasm"></sample-run>',
  );
  const server = await createServer({
    root: folder,
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
  });
  try {
    await page.goto((await server.listen()).resolvedUrls.local[0]);
    await page.locator(".xterm-rows", { hasText: /usage/i }).waitFor();
  } finally {
    await server.close();
    await page.close();
  }
}

const executablePath = requireChromium();
const browser = await chromium.launch({ executablePath });
try {
  const [{ filename }] = JSON.parse(
    run(root, "npm", ["pack", "--json", "--pack-destination", scratch]),
  );
  console.log(run(root, "node_modules/.bin/publint", ["run", join(scratch, filename), "--strict"]));
  await tryInstall("a tarball", join(scratch, filename));
  await tryInstall("a git URL", `git+${pathToFileURL(root)}`);
} finally {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
}

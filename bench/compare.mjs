// compare.html, from a dropped source to four verdicts, beside a bare compile of it in a worker.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { CLI, cli, folder, interleaved, median, put, row, timed } from "./harness.mjs";

const source = (edit) => `#include <iostream>
#include <string>
int main() {
  std::string name;
  std::cout << "Name: ";
  std::getline(std::cin, name);
  std::cout << "Hello, " << name << std::endl;
  return name.size() == ${1000 + edit};
}`;

const BARE = `const clang = import("./bare-compiler/bundle.js");
onunhandledrejection = ({ reason }) => reportError(reason);
onmessage = async ({ data }) => {
  const args = ["-Os", "-fno-exceptions", "hello.cpp", "-o", "hello.wasm"];
  const files = await (await clang).commands["clang++"](args, { "hello.cpp": data }, { fetchProgress() {} });
  postMessage(files["hello.wasm"].length);
};`;

/** The time that a student takes to read a mistake and fix it, in which the page prepares. */
const FIXING_MS = 30_000;

function pageWithSamples() {
  const query = ["Ada", "Bo", "Cy", "Di"].map(
    (name) => `src=${put(`${name}.txt`, `Name: [[${name}]]\nHello, ${name}\n`)}`,
  );
  return `compare.html?${query.join("&")}`;
}

/** Hands over the file, and waits until every sample has been run anew and matches. */
async function fourVerdicts(page, file) {
  await page.evaluate(() => {
    for (const row of document.querySelectorAll("[data-verdict]")) row.dataset.verdict = "old";
  });
  await page.locator("[name=source]").setInputFiles(file);
  await page.waitForFunction(
    () => document.querySelectorAll("[data-verdict=match]").length === 4,
    null,
    { timeout: 0 },
  );
}

export async function dropToVerdicts(browser, url) {
  cli("site", folder, "--compiler");
  // A site has the compiler in a compressed form, which only our own worker reads.
  cpSync("node_modules/@yowasp/clang/gen", `${folder}/bare-compiler`, { recursive: true });
  put("bare.js", BARE);
  put("bare.html", '<script>worker = new Worker("bare.js")</script>');

  const ours = async (page, edit) => {
    const file = { name: "hello.cpp", mimeType: "text/plain", buffer: Buffer.from(source(edit)) };
    await fourVerdicts(page, file);
  };
  const bare = (page, edit) =>
    page.evaluate(
      (text) =>
        new Promise((resolve, reject) => {
          Object.assign(worker, { onmessage: () => resolve(), onerror: reject }).postMessage(text);
        }),
      source(edit),
    );
  /** The first time in a fresh profile, and then after a fix. */
  const measure = (path, work, afterFix) => async () => {
    const page = await browser.newPage();
    await page.goto(url + path);
    const first = await timed(() => work(page, 0));
    await page.waitForTimeout(FIXING_MS);
    afterFix.push(await timed(() => work(page, 1)));
    await page.close();
    return first;
  };

  const again = [[], []];
  const measures = [
    measure(pageWithSamples(), ours, again[0]),
    measure("bare.html", bare, again[1]),
  ];
  // The server packs each file as it is first asked for.
  for (const compiler of ["sample-run-compiler", "bare-compiler"])
    for (const name of readdirSync(`${folder}/${compiler}`))
      await (await fetch(`${url}${compiler}/${name}`)).arrayBuffer();
  const first = await interleaved(3, ...measures);
  const peer = "bare compile in a worker";
  row("Drop to four verdicts, first time", first[0], peer, first[1], "ms", 1.3);
  row("Drop to four verdicts, after a fix", median(again[0]), peer, median(again[1]), "ms", 0.35);
}

export async function pythonAgain(browser, url) {
  cli("site", folder, "--python");
  const page = await browser.newPage();
  await page.goto(url + pageWithSamples());
  const times = [];
  for (let edit = 0; edit < 6; edit++) {
    const buffer = Buffer.from(`print("Hello,", input("Name: "))  # ${edit}\n`);
    times.push(await timed(() => fourVerdicts(page, { name: "hi.py", mimeType: "", buffer })));
  }
  await page.close();
  row(
    "Drop to four verdicts in Python, after a fix",
    median(times.slice(1)),
    "target",
    300,
    "ms",
    1,
  );
}

export async function beyond(browser, url) {
  mkdirSync(`${folder}/beyond/_s`, { recursive: true });
  const source = readFileSync("bench/assignments/tuning/todo.py", "utf8");
  const typed = readFileSync("bench/assignments/tuning/todo.in", "utf8");
  put("beyond/_s/todo.py", source);
  put("beyond/s.txt", typed.replace(/(.*)\n/g, "[[$1]]\n"));
  const keys = "{ source: _s/todo.py, samples: s.txt, counterexamples: true }";
  put("beyond/sample-run.yaml", `{ out: run, assignments: { todo: ${keys} } }`);
  execFileSync(process.execPath, [CLI, "check", "--update"], {
    cwd: `${folder}/beyond`,
    stdio: "ignore",
  });
  const page = await browser.newPage();
  await page.goto(`${url}beyond/run/compare.html?assignment=todo`);
  const times = [];
  for (let edit = 0; edit < 5; edit++) {
    const buffer = Buffer.from(`${source}# ${edit}\n`);
    await page.setInputFiles("[name=source]", { name: "todo.py", mimeType: "", buffer });
    await page.waitForFunction(() => !document.querySelector("[data-beyond]"));
    await page.waitForFunction(() => document.querySelector("[data-verdict=match]"));
    times.push(
      await timed(() => page.waitForFunction(() => document.querySelector("[data-beyond=same]"))),
    );
  }
  row("Python: all runs beyond the samples", median(times), "the limit", 2000, "ms", 1);
}

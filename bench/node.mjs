// A Node program in the page: what it adds to the download, and how soon it answers.

import { cli, median, put, row, traffic } from "./harness.mjs";
import { watchScreen } from "./python.mjs";

const loop = (ask) => `for (let n = 1; ; n++) {
  const guess = ${ask}(\`Guess \${n}: \`);
  console.log({ guess, die: 1 + Math.floor(Math.random() * 6) });
}`;

const PROGRAMS = {
  readline: `import { createInterface } from "node:readline/promises";
const rl = createInterface({ input: process.stdin, output: process.stdout });
${loop("await rl.question")}`,
  "readline-sync": `import { question } from "readline-sync";\n${loop("question")}`,
};

const FOR_IO = 'export default async (io) => { io.write("Guess 1: "); await io.readLine(); };';

export async function nodeInPage(browser, url) {
  const open = async (name) => {
    const element = `<sample-run autofocus isolate program="${name}.mjs"></sample-run>`;
    put(`${name}.html`, `<!doctype html><script src="sample-run.js"></script>${element}`);
    const page = await browser.newPage();
    await page.addInitScript(watchScreen);
    const before = traffic.bytes;
    await page.goto(`${url}${name}.html`);
    await page.evaluate(() => shown("Guess 1:"));
    return { page, kilobytes: (traffic.bytes - before) / 1000 };
  };
  put("for-io.mjs", FOR_IO);
  const plain = await open("for-io");
  for (const [name, code] of Object.entries(PROGRAMS)) {
    cli("build", put(`${name}.ts`, code), "-o", `${name}.mjs`);
    const { page, kilobytes } = await open(name);
    const more = kilobytes - plain.kilobytes;
    row(`Node, ${name}: download beyond a module for \`io\``, more, "the limit", 35, "KB", 1);
    await page.evaluate(() => {
      document.querySelector("sample-run").start(Array(100).fill("3"));
      return shown("Guess 101:");
    });
    const enters = [];
    for (let next = 102; next < 113; next++) {
      await page.keyboard.type("3");
      await page.evaluate(
        (text) => void Object.assign(window, { answered: shown(text) }),
        `Guess ${next}:`,
      );
      await page.keyboard.press("Enter");
      enters.push(await page.evaluate(async () => (await answered) - pressed));
    }
    row(`Node, ${name}: Enter after 100 lines`, median(enters), "the limit", 50, "ms", 1);
    await page.close();
  }
}

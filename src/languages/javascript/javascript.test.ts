import { expect, test } from "vitest";
import { cli, put, read } from "../../cli/cli.fixture.js";
import { runThrough } from "../../core/run/run.js";
import { isNodeProgram } from "./kind.js";
import { programOf } from "./programs.fixture.js";

/** The run in a worker, and the run that marks. */
async function bothRuns(files, options) {
  const { inWorker, marked } = await programOf(files);
  const run = async (program) => {
    const news = [];
    const onNews = (each) => news.push(each);
    return { ...(await runThrough(await program, { ...options, onNews })).transcript, news };
  };
  return Promise.all([run(inWorker()), run(marked())]);
}

test("a default export makes a module for io, whatever else it does", () => {
  const forIo = [
    "export default (io) => console.log(io)",
    'import f from "./a.js"; export { f as default }',
  ];
  const forNode = ["// export default\nconsole.log(1)", 'import "./game.js"'];
  expect([...forIo, ...forNode].map(isNodeProgram)).toEqual([false, false, true, true]);
});

test("chance and the date follow the seed, in the page as for a mark", async () => {
  const files = { "a.js": "console.log(new Date().toISOString().slice(0, 19), Math.random())" };
  const [page, mark] = await bothRuns(files, { seed: 86_400 });
  expect(page.output).toMatch(/^1970-01-02T00:00:00 0\.\d+\n$/);
  expect([mark.output, mark.seed, page.seed]).toEqual([page.output, 86_400, 86_400]);
});

test("randomness that no seed can fix is named", async () => {
  for (const { news } of await bothRuns({ "a.js": "console.log(crypto.randomUUID())" }))
    expect(news).toContainEqual({ unseeded: "crypto.randomUUID" });
});

test("TypeScript tells the lines that print and throw, and the files that it writes", async () => {
  const files = {
    "main.ts": 'import { save } from "./lib.js";\ninterface A {}\n\nconsole.log("hi");\nsave(1);',
    "lib.ts": `import * as fs from "fs";\n// Saves.\nexport async function save(n: number) {
      fs.writeFileSync("out.txt", String(n));\n  throw new RangeError("boom");\n}`,
  };
  for (const { news, output, ending } of await bothRuns(files)) {
    expect([output, ending]).toEqual(["hi\nlib.ts:5\nRangeError: boom\n", 1]);
    expect(news).toContainEqual({ printing: { file: "main.ts", line: 4 } });
    const source = { file: "lib.ts", line: 5 };
    expect(news).toContainEqual({ uncaught: { message: "RangeError: boom", source } });
    const [{ path, bytes, isWritten }] = news.findLast((each) => each.files).files;
    expect([path, String(Buffer.from(bytes)), isWritten]).toEqual(["out.txt", "1", true]);
  }
});

// The texts are those of readline-sync 1.4.10 and prompt-sync 4.2.0 at a terminal.
test("the packages that block, and prompt()", async () => {
  const code = `const sync = require("readline-sync");
    const ask = require("prompt-sync")({ sigint: true });
    console.log([sync.questionInt("n: "), sync.question("c: ", { limit: ["red", "blue"] }), ask("a: ", "d"), prompt("p: ")]);`;
  const inputs = ["x", "4", "y", " RED ", "", "z"];
  for (const { turns, output } of await bothRuns({ "a.js": code }, { inputs })) {
    expect([...turns.map((turn) => turn.output), output]).toEqual([
      ...["n: ", "Input valid number, please.\nn: "],
      ...["c: ", "Input another, please. [red/blue]\nc: ", "a: ", "p: "],
      "[ 4, 'RED', 'd', 'z' ]\n",
    ]);
  }
});

test.each([
  ['\nrequire("node:net");', /a\.js:2: a page does not have Node's module "net"/],
  ["\nprocess.stdin.setRawMode(true);", /a\.js:2: setRawMode needs raw keys/],
  ['import { keyInYN } from "readline-sync";\nkeyInYN();', /a\.js:2: keyInYN needs raw keys/],
  ['require("no-such-package");', /a\.js:1: the package "no-such-package" is not installed/],
  ['require("./b");', /a\.js:1: there is no file "\.\/b"/],
  ['require("/b.js");', /a\.js:1: import "\/b\.js" by a path that starts with/],
  ["console.log(1);\nlet let;", /a\.js:2: /],
])("a build refuses %j", async (code, error) => {
  expect((await (await programOf({ "a.js": code })).build()).error).toMatch(error);
});

test("build makes a module that plays, and never replaces a source with it", async () => {
  const code = "// A secret.\nconsole.log(prompt('n: ') * 2);";
  put("twice.mjs", code);
  expect((await cli(["build", "twice.mjs", "-o", "twice.mjs"])).code).toBe(2);
  await cli(["build", "twice.mjs", "-o", "built.mjs"]);
  expect([read("twice.mjs"), read("built.mjs").includes("A secret")]).toEqual([code, false]);
  expect((await cli(["play", "built.mjs"], "4\n")).stdout).toBe("n: 8\n");
});

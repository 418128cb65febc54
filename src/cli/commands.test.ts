import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { get } from "node:http";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { MODULES } from "../languages/wasi/modules.fixture.js";
import { RUNS, sampleInputs, sampleStdout, sampleText } from "../samples.fixture.js";
import { CLI, cli, folder, launch, put, read, sample } from "./cli.fixture.js";

const stdinOf = (name) => `${sampleInputs(name).join("\n")}\n`;

test.each([...RUNS, "smore"])("play prints %s to the byte", async (name) => {
  const args = name === "smore" ? ["play", "rps-smore"] : ["play"];
  expect(await cli(args, stdinOf(name))).toEqual({
    code: 0,
    stdout: sampleStdout(name),
    stderr: "",
  });
});

test.each([
  ["CRLF and a byte-order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["no final line break", (text) => text.trimEnd()],
])("play reads input with %s", async (_, save) => {
  expect((await cli(["play"], save(stdinOf(RUNS[0])))).stdout).toBe(sampleStdout(RUNS[0]));
});

test("play exits with the program's code, and prompts before it reads", async () => {
  const { child, texts, done } = launch(["play", put("echo.wasm", MODULES.echo)]);
  await expect.poll(() => texts.stdout).toBe("> ");
  child.stdin.end("hi\n");
  expect(await done).toEqual({ code: 7, stdout: "> hi\n> ", stderr: "" });
  expect((await cli(["play"])).code).toBe(1);
});

test("play ends quietly when its reader leaves", () => {
  const script = 'yes 4 | "$0" "$1" play | head -n 2';
  const { stdout, stderr } = spawnSync("sh", ["-c", script, process.execPath, CLI], {
    encoding: "utf8",
  });
  expect([stdout.split("\n").length, stderr]).toEqual([3, ""]);
});

test("play runs an ES module, whatever its package.json says", async () => {
  put("package.json", '{"type": "commonjs"}');
  put("greet.js", 'export default async (io) => io.write("Hi " + (await io.readLine()));');
  expect(await cli(["play", "greet.js"], "Ada\n")).toEqual({
    code: 0,
    stdout: "Hi Ada",
    stderr: "",
  });
});

test("convert writes every format, and casts come back whole", async () => {
  const to = async (format, file = sample(RUNS[2])) =>
    (await cli(["convert", file, "--to", format])).stdout;
  expect(await to("stdin")).toBe(stdinOf(RUNS[2]));
  expect(await to("stdout")).toBe(sampleStdout(RUNS[2]));
  expect(await to("html")).toMatch(/^<sample-run>\n<pre/);
  for (const format of ["cast", "cast3"]) {
    expect(await to("transcript", put("named-wrongly.txt", await to(format)))).toBe(
      sampleText(RUNS[2]),
    );
  }
});

truncateSync(resolve(folder, put("huge.txt", "")), 65 * 2 ** 20);
test.each([
  [["play", "chess"], "chess: no such program"],
  [["play", "gone.wasm"], "gone.wasm: no such file"],
  [["play", put("text.wasm", "int main")], "not a WebAssembly file"],
  [["play", put("bare.mjs", "export const x = 1;")], "default export must be a function"],
  [["play", put("throws.mjs", 'export default () => { throw new Error("boom"); };')], "boom"],
  [["convert", put("bad.txt", "ok\n[[:nope]]\n"), "--to", "cast"], "bad.txt: line 2: [[:nope]]"],
  [["convert", "huge.txt", "--to", "cast"], "huge.txt: larger than the limit of 64 MB"],
  [["convert", ".", "--to", "cast"], "is a folder"],
  [["convert", sample("smore"), "--to", "pdf"], "no such format"],
  [["convert", sample("smore")], "--to"],
  [["check", sample("smore")], "give one of"],
  [["check", sample("smore"), "--timeout", "soon", "--program", "rps"], "--timeout"],
  [["record", "nowhere/run.txt", "--program", "rps"], "nowhere/run.txt: no such file"],
  [["serve", "nowhere"], "nowhere: no such file"],
  [["site", "bad.txt"], "bad.txt"],
  [["dance"], "unknown command"],
])("%j exits 2 with one line", async (args, cause) => {
  const { code, stderr } = await cli(args);
  expect(stderr).toContain(cause);
  expect([code, stderr.split("\n").length]).toEqual([2, 2]);
});

test.each(["play", "serve", "site", "record", "check", "convert"])(
  "%s --help has an example",
  async (name) => {
    const { code, stdout } = await cli([name, "--help"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining(`Example:\n  sample-run ${name} `)]);
  },
);

test("--version is the package's", async () => {
  expect((await cli(["--version"])).stdout).toBe(
    `${JSON.parse(readFileSync("package.json")).version}\n`,
  );
});

test("site leaves other files alone, a course's own index.html too", async () => {
  mkdirSync(`${folder}/site`);
  put("site/index.html", "course");
  put("site/notes.txt", "notes");
  put("site/sample-run.js", "old");
  expect((await cli(["site", "site"])).stderr).toContain("index.html is not ours");
  expect([read("site/index.html"), read("site/notes.txt")]).toEqual(["course", "notes"]);
  expect(read("site/sample-run.js")).toBe(readFileSync("dist/web/sample-run.js", "utf8"));
  expect(existsSync(`${folder}/site/embed.html`)).toBe(true);
  expect((await cli(["site", "site"])).stderr).not.toContain("embed.html");
});

test("site says that it publishes the game, and --no-game leaves no byte of it", async () => {
  const holders = () =>
    readdirSync(`${folder}/course`, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .filter((entry) =>
        /Illegal move|Rana Makki|lizard/i.test(read(`${entry.parentPath}/${entry.name}`)),
      )
      .map(({ name }) => name);
  expect((await cli(["site", "course"])).stdout).toMatch(/^.*solution.*--no-game.*$/m);
  expect(holders()).toContain("sample-run-game.js");
  put("course/samples/mine.txt", "mine");
  expect((await cli(["site", "course", "--no-game"])).stdout).not.toContain("solution");
  expect([holders(), read("course/samples/mine.txt")]).toEqual([[], "mine"]);
});

test("serve gives its folder and the pages, nothing else, and names a taken port", async () => {
  mkdirSync(`${folder}/public`);
  put("public/run.txt", "mine");
  put("public/.env", "secret");
  symlinkSync(resolve(folder, put("private.txt", "secret")), `${folder}/public/link.txt`);
  const { child, texts } = launch(["serve", "public"], { PORT: "0" });
  try {
    await expect.poll(() => texts.stdout).toContain("http://127.0.0.1:");
    const port = /:(\d+)\//.exec(texts.stdout)[1];
    const status = (path, headers) =>
      new Promise((done) =>
        get({ host: "127.0.0.1", port, path, headers }, (got) => done(got.resume().statusCode)),
      );
    for (const path of ["/", "/run.txt?x=1", "/sample-run.js"])
      expect(await status(path)).toBe(200);
    for (const path of [
      "/../private.txt",
      "/%2e%2e%2fprivate.txt",
      "/link.txt",
      "/.env",
      "/%",
      "/%00",
      "/../cli.js",
    ]) {
      expect(await status(path)).toBe(404);
    }
    expect(await status("/run.txt", { host: "example.test" })).toBe(403);
    const second = await cli(["serve", "--port", port]);
    expect([second.code, second.stderr]).toEqual([
      2,
      expect.stringContaining(`port ${port} is already in use`),
    ]);
  } finally {
    child.kill();
  }
});

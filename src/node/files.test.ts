import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, utimesSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { CLI, folder, put, read } from "../cli/cli.fixture.js";
import { writeAtomically } from "./files.js";

const path = (name) => `${folder}/${name}`;

test.each([["old"], [Buffer.from("old")], [null]])("a file that is no longer %j stays", (was) => {
  expect(() => writeAtomically(path(put("a.txt", "edit")), "new", { was })).toThrow("meanwhile");
  expect(read("a.txt")).toBe("edit");
  expect(readdirSync(folder)).not.toContain(".a.txt.sample-run.tmp");
});

test("a source is not replaced through a link", () => {
  symlinkSync(put("main.c", "source"), path("out.wasm"));
  const sources = [path("main.c")];
  expect(() => writeAtomically(path("out.wasm"), "new", { sources })).toThrow("main.c");
  expect(read("main.c")).toBe("source");
});

test("the draft of a writer that was killed is taken over", () => {
  utimesSync(path(put(".b.txt.sample-run.tmp", "half")), 0, 0);
  writeAtomically(path("b.txt"), "whole", { was: null });
  expect(read("b.txt")).toBe("whole");
});

test("a user's own .tmp file is not taken for a draft", () => {
  utimesSync(path(put(".c.txt.tmp", "mine")), 0, 0);
  writeAtomically(path("c.txt"), "new");
  expect(read(".c.txt.tmp")).toBe("mine");
});

test("a pipe can stand for a file that is recorded, typed or updated", () => {
  put("hi.sh", 'printf "Name: "; read n; echo "Hi $n"');
  const script = `echo Ada | "$0" "$1" record /dev/stdout --input /dev/stdin -- sh hi.sh |
    "$0" "$1" check /dev/stdin --update -- sh hi.sh`;
  const { stdout, stderr } = spawnSync("sh", ["-c", script, process.execPath, CLI], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stderr).toBe("Wrote /dev/stdout: 1 line of input, exit code 0.\n");
  expect(stdout).toBe("ok   /dev/stdin\n1 passed\n");
});

buildSync({
  entryPoints: ["src/node/files.ts"],
  bundle: true,
  platform: "node",
  outfile: path("files.cjs"),
});
const start = (code) =>
  spawn(process.execPath, ["-e", `const files = require("./files.cjs"); ${code}`], { cwd: folder });

test("of several writers at once, none undoes another's change", async () => {
  const add = `for (let added = 0; added < 100; ) try {
    const was = files.contentOf("count.txt");
    files.writeAtomically("count.txt", String(Number(was) + 1), { was });
    added++;
  } catch (error) { if (!error.message.includes("meanwhile")) throw error; }`;
  await Promise.all([1, 2, 3].map(() => once(start(add), "close")));
  expect(read("count.txt")).toBe("300");
});

test("Ctrl+C in the middle of a write leaves no draft, and is still obeyed", async () => {
  mkdirSync(path("site"));
  const child = start(`const fs = require("fs"), rename = fs.renameSync;
    fs.renameSync = (...args) => { process.kill(process.pid, "SIGINT"); rename(...args); };
    files.writeAtomically("site/a.js", "whole"); setInterval(() => {}, 1000);`);
  expect((await once(child, "close"))[0]).toBe(130);
  expect(readdirSync(path("site"))).toEqual(["a.js"]);
});

test("Ctrl+C during the work that follows a write is obeyed", async () => {
  const child = start(`setImmediate(() => setImmediate(() => {
      process.kill(process.pid, "SIGINT");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }));
    files.writeAtomically("d.txt", "whole");`);
  expect((await once(child, "close"))[0]).toBe(130);
});

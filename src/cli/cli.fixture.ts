import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";

export const CLI = resolve("dist/cli.js");
export const folder = mkdtempSync(join(tmpdir(), "sample run "));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

export const sample = (name) => resolve(`web/samples/${name}.txt`);
export const read = (name) => readFileSync(resolve(folder, name), "utf8");

/** Writes a file in the folder that the command runs in, and gives its name. */
export function put(name, content) {
  writeFileSync(join(folder, name), content);
  return name;
}

/** A command that runs this JavaScript. */
export const node = (code) => ["--", process.execPath, "-e", code];

/** A process that has ended, and only waits for its parent, is not. */
export function isAlive(pid) {
  const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" });
  if (error) throw error;
  return /^\s*[^Z\s]/.test(stdout);
}

export function launch(args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  const texts = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      texts[name] += text;
    });
  }
  child.stdin.on("error", () => {});
  const done = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...texts })));
  return { child, texts, done };
}

/** Runs the built command to its end. */
export function cli(args, input = "", env = {}) {
  const { child, done } = launch(args, env);
  child.stdin.end(input);
  return done;
}

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

export const CLI = resolve("dist/cli.js");
export const folder = mkdtempSync(join(tmpdir(), "bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The gzipped files that have been served. */
const packed = new Map();

export function put(name, content) {
  writeFileSync(join(folder, name), content);
  packed.delete(join(folder, name));
  return name;
}

/** Runs a command in the folder, and gives its stdout. Any other exit code ends the benchmark. */
export function run(command, args, input, exitCode = 0) {
  const options = { cwd: folder, input, encoding: "utf8", maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(command, args, options);
  if (status !== exitCode)
    throw new Error(`${command} ${args[1]} failed: ${stderr}${stdout?.slice(-500)}`);
  return stdout;
}

export const cli = (...args) => run(process.execPath, [CLI, ...args]);

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Takes the measurements in turn, `rounds` times, and gives the median of each. */
export async function interleaved(rounds, ...measures) {
  const results = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) results[index].push(await measure());
  }
  return results.map(median);
}

const figure = (value, unit) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;

/** Prints a row of a Markdown table. */
export function row(work, ours, peerName, peer, unit, target) {
  const ratio = ours / peer;
  const verdict =
    target === undefined ? "none" : `${target}×, ${ratio <= target ? "met" : "MISSED"}`;
  const cells = [
    work,
    figure(ours, unit),
    `${peerName}: ${figure(peer, unit)}`,
    `${ratio.toFixed(2)}×`,
    verdict,
  ];
  console.log(`| ${cells.join(" | ")} |`);
}

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
  ".css": "text/css",
};

/** All that the server has sent, and the milliseconds for which it holds each answer back. */
export const traffic = { bytes: 0, delay: 0 };

/** Serves the folder and dist/web gzipped, as a static host does, and gives the URL. */
export async function serve() {
  const server = createServer(async ({ url }, response) => {
    if (traffic.delay) await sleep(traffic.delay);
    const file = [folder, "dist/web"].map((root) => join(root, url.split("?")[0])).find(existsSync);
    if (!file) return response.writeHead(404).end();
    if (!packed.has(file)) packed.set(file, gzipSync(readFileSync(file)));
    response.writeHead(200, {
      "content-type": TYPES[extname(file)] ?? "text/plain",
      "content-encoding": "gzip",
      // Runno can wait for input only on a page that has these.
      ...(url.startsWith("/runno") && {
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      }),
    });
    traffic.bytes += packed.get(file).length;
    response.end(packed.get(file));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}

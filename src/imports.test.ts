import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { bareXterm, gzippedSize, LIVE_TERMINAL } from "../bench/sizes.mjs";

const LAYERS =
  "text stdio game transcript run tty compare machine wasi compile net python node browser playwright cli".split(
    " ",
  );

const sources = readdirSync("src", { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\/.*(?<!\.test|\.fixture)\.ts$/.test(path));
const folderOf = (path) => path.split(/[\\/]/)[0];
const importsOf = (path) =>
  [...readFileSync(`src/${path}`, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)].map(
    ([, target]) => folderOf(join(dirname(path), target)),
  );

test("imports point from later folders to earlier ones, and only the table knows the game", () => {
  expect([...new Set(sources.map(folderOf))].sort()).toEqual(LAYERS.toSorted());
  const isBackwards = (path, folder) =>
    LAYERS.indexOf(folder) > LAYERS.indexOf(folderOf(path)) ||
    (folder === "game" && !/^game|^run\/programs/.test(path));
  const wrong = sources.filter((path) =>
    importsOf(path).some((folder) => isBackwards(path, folder)),
  );
  expect(wrong).toEqual([]);
});

test("the size budgets hold", () => {
  expect(gzippedSize("dist/web/sample-run.js")).toBeLessThanOrEqual(10_000);
  expect(gzippedSize(...LIVE_TERMINAL) / gzipSync(bareXterm()).length).toBeLessThanOrEqual(1.5);
  const wasm = ["wasm", "worker"].map((name) => `dist/web/sample-run-${name}.js`);
  expect(gzippedSize(...wasm)).toBeLessThanOrEqual(15_000);
});

test("no faulty variant of the game is shipped", () => {
  const scripts = readdirSync("dist", { recursive: true }).filter((path) => path.endsWith(".js"));
  expect(scripts.length).toBeGreaterThan(5);
  expect(scripts.filter((path) => readFileSync(`dist/${path}`, "utf8").includes("CHECK_"))).toEqual(
    [],
  );
});

test("play loads nothing that only other commands need", () => {
  const entryPoints = ["src/cli/play.ts"];
  const { metafile } = buildSync({
    entryPoints,
    bundle: true,
    platform: "node",
    external: ["./build.js"],
    write: false,
    metafile: true,
    logLevel: "error",
  });
  expect(
    Object.keys(metafile.inputs).filter((path) => /compare|node_modules|child|cast/.test(path)),
  ).toEqual([]);
});

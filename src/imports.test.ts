import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { bareXterm, gzippedSize, LIVE_TERMINAL } from "../bench/sizes.mjs";

/** The folders in the order of docs/architecture.md's table. */
const LAYERS = "core game languages judge player web node samples check course cli".split(" ");
const KNOW_THE_GAME = /^game\/|^index|^node\/program|sample-run-(game|demo)|^element/;

const sources = readdirSync("src", { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /(?<!\.test|\.fixture)\.ts$/.test(path));
/** Every import of a file: static, dynamic, or of types only. */
const importsOf = (path) =>
  [...readFileSync(`src/${path}`, "utf8").matchAll(/(?:from |import ?\(?)"(\.[^"]+)\.js"/g)].map(
    ([, target]) => posix.join(posix.dirname(path), `${target}.ts`),
  );
const edges = sources.flatMap((from) => importsOf(from).map((to) => [from, to]));
const layerOf = (path) =>
  path.includes("/") ? LAYERS.findIndex((layer) => path.startsWith(`${layer}/`)) : Infinity;

test("imports point from later folders to earlier ones, and few files know the game", () => {
  expect(sources.filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(edges.filter(([from, to]) => layerOf(to) > layerOf(from))).toEqual([]);
  const toGame = edges.filter(([, to]) => /^game\/(?!launcher-menu|assignment)/.test(to));
  expect(toGame.filter(([from]) => !KNOW_THE_GAME.test(from))).toEqual([]);
});

test("the judge decides without its explanations, and no Target judges", () => {
  const between = (from, to) => edges.filter(([one, other]) => from.test(one) && to.test(other));
  expect(between(/^judge\/text/, /^judge\/(decide|explain|paste)/)).toEqual([]);
  expect(between(/^judge\/decide/, /^judge\/(explain|paste)/)).toEqual([]);
  const judging = /^judge\/(decide|explain|paste|judge|result)/;
  expect(between(/^judge\/target|^check\/targets/, judging)).toEqual([]);
  expect(between(/^web\/compare/, /^judge\/(decide|paste)/)).toEqual([]);
});

test("judge/ and languages/ know nothing of the game", () => {
  const knows = (path) => /\brps\b|start\.cpp|s'?more\b/i.test(readFileSync(`src/${path}`, "utf8"));
  expect(sources.filter((path) => /^(judge|languages)\//.test(path) && knows(path))).toEqual([]);
});

test("no files import each other in a circle", () => {
  let left = edges;
  for (let before = Infinity; left.length < before; ) {
    before = left.length;
    const [importing, imported] = [0, 1].map((side) => new Set(left.map((edge) => edge[side])));
    left = left.filter(([from, to]) => imported.has(from) && importing.has(to));
  }
  expect([edges.length > 200, left]).toEqual([true, []]);
});

test("the size budgets hold", () => {
  expect(gzippedSize("dist/web/sample-run.js")).toBeLessThanOrEqual(10_000);
  expect(gzippedSize(...LIVE_TERMINAL) / gzipSync(bareXterm()).length).toBeLessThanOrEqual(1.35);
  const wasm = readdirSync("dist/web").filter((name) => /-(programs|worker)\.js$/.test(name));
  expect(gzippedSize(...wasm.map((name) => `dist/web/${name}`))).toBeLessThanOrEqual(17_500);
});

test("play loads nothing that only other commands need", () => {
  const { metafile } = buildSync({
    entryPoints: ["src/cli/play.ts"],
    bundle: true,
    platform: "node",
    write: false,
    metafile: true,
    logLevel: "error",
    // These are loaded only for a source file, or for a runtime in this thread.
    external: ["./build.js", "./host.js", "./own-tools.js"],
  });
  expect(
    Object.keys(metafile.inputs).filter((path) => /judge|node_modules|child|cast/.test(path)),
  ).toEqual([]);
});

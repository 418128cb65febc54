// Small programs, each with what is typed into it. What they should print comes from the real `node`.

const CJS = `const rl = require("readline").createInterface({ input: process.stdin, output: process.stdout });\n`;
const ESM = `import { createInterface } from "node:readline/promises";
const rl = createInterface({ input: process.stdin, output: process.stdout });\n`;
const FS = `const fs = require("node:fs");\n`;
const READ = `${FS}function read() {
  const bytes = Buffer.alloc(256);
  return bytes.toString("utf8", 0, fs.readSync(0, bytes, 0, 256)).trim();
}\n`;

const cjs = (code, inputs = [], more = {}) => ({ files: { "main.cjs": code, ...more }, inputs });
const esm = (code, inputs = [], more = {}) => ({ files: { "main.mjs": code, ...more }, inputs });

// biome-ignore format: one program to an entry
export const CASES = {
  "a question": cjs(`${CJS}rl.question("Name: ", (name) => { console.log("Hi", name); rl.close(); });`, ["Ada é😀"]),
  "nested questions": cjs(`${CJS}rl.question("a: ", (a) => rl.question("b: ", (b) => { console.log(+a + +b); rl.close(); }));`, ["2", "3"]),
  "line and close events": cjs(`${CJS}let n = 0; rl.on("line", (l) => console.log(++n, l)).on("close", () => console.log("done"));`, ["a", "", "b", null]),
  "a prompt of its own": cjs(`${CJS}rl.setPrompt("$ "); rl.prompt(); rl.on("line", (l) => l === "q" ? rl.close() : (console.log(rl.getPrompt() + l), rl.prompt()));`, ["x", "q"]),
  "the default prompt, around a question": cjs(`${CJS}rl.prompt(); rl.on("line", () => rl.question("Sure? ", () => rl.prompt()));`, ["x", "y", null]),
  "a forgotten close": cjs(`${CJS}rl.question("? ", console.log);`, ["a", "b", null]),
  "the end of input at a question": cjs(`${CJS}rl.question("? ", console.log); rl.on("close", () => console.log("bye"));`, [null]),
  "a question after close": cjs(`${CJS}rl.close(); try { rl.question("?", () => {}); } catch (e) { console.log(e.code); }`),
  "an interface for each question": cjs(`const ask = (q) => new Promise((done) => { ${CJS} rl.question(q, (a) => { rl.close(); done(a); }); });
    (async () => console.log(await ask("1: "), await ask("2: ")))();`, ["a", "b"]),
  "an interface without output": cjs(`const rl = require("readline").createInterface(process.stdin); rl.once("line", (l) => { console.log(l); rl.close(); });`, ["a"]),
  "pause and resume": cjs(`${CJS}rl.on("line", (l) => { console.log(l); rl.pause(); if (l !== "q") setImmediate(() => rl.resume()); });`, ["a", "q"]),
  "readline.promises": cjs(`const rl = require("readline").promises.createInterface({ input: process.stdin, output: process.stdout }); rl.question("? ").then(console.log).finally(() => rl.close());`, ["a"]),
  "await at the top": esm(`${ESM}let a; while ((a = await rl.question("n: ")) !== "0") console.log(a * a); rl.close();`, ["3", "x", "0"]),
  "for await of lines": esm(`${ESM}let sum = 0; for await (const l of rl) console.log((sum += +l)); console.log("end");`, ["1", "2", null]),
  "for await, left early": esm(`${ESM}for await (const l of rl) { if (l === "q") break; console.log(l); } rl.close();`, ["1", "q"]),
  "events.once": esm(`import { once } from "node:events"; ${ESM}console.log(await once(rl, "line")); rl.close();`, ["a"]),
  "the cursor": cjs(`const r = require("readline"), o = process.stdout; r.cursorTo(o, 2); r.cursorTo(o, 1, 3); r.moveCursor(o, -1, 2); r.clearLine(o, 0); r.clearLine(o, -1); r.clearScreenDown(o);`),
  "data as buffers": cjs(`process.stdin.on("data", (d) => console.log(d, d.toString().trim(), Buffer.isBuffer(d)));`, ["hé", null]),
  "all the data, then end": cjs(`let all = ""; process.stdin.setEncoding("utf8").on("data", (d) => (all += d)).on("end", () => console.log(all.split("\\n")));`, ["a", "b", null]),
  "stdin paused": cjs(`process.stdout.write("? "); process.stdin.once("data", (d) => { process.stdout.write(d); process.stdin.pause(); });`, ["a"]),
  "readable": cjs(`process.stdin.on("readable", () => { for (let d; (d = process.stdin.read()) !== null; ) console.log(String(d).length); });`, ["abc", "d", null]),
  "for await of stdin": esm(`for await (const d of process.stdin) console.log(String(d).toUpperCase());`, ["a", "b", null]),
  "a pipe": cjs(`process.stdin.pipe(process.stdout);`, ["a", "b", null]),
  "all of descriptor 0": cjs(`${FS}console.log(fs.readFileSync(0, "utf8").trim().split("\\n").map(Number));`, ["1", "2", null]),
  "/dev/stdin": cjs(`${FS}console.log(fs.readFileSync("/dev/stdin").toString());`, ["a", null]),
  "a blocking read in try": cjs(`${READ}for (;;) { try { fs.writeSync(1, "n: "); const n = read(); if (n === "q") break; console.log(BigInt(n)); } catch { console.log("bad"); } finally { console.log("."); } }`, ["1", "x", "q"]),
  "a blocking read in an async function": cjs(`${READ}total = (globalThis.total ?? 0) + 1; (async () => { await 0; console.log(read(), read(), total); })();`, ["a", "b"]),
  "exit, in try": cjs(`${CJS}rl.question("? ", (a) => { try { process.exit(+a); } catch { console.log("caught"); } finally { console.log("finally"); } });`, ["3"]),
  "exit, in a promise": esm(`Promise.resolve().then(() => process.exit(2)).catch(() => console.log("caught"));`),
  "exitCode, and the exit event": cjs(`process.exitCode = 4; process.on("exit", (code) => console.log("exit", code));`),
  "uncaughtException": cjs(`process.on("uncaughtException", (e) => console.log(e.message)); setTimeout(() => { throw new Error("x"); });`),
  "unhandledRejection": cjs(`process.on("unhandledRejection", (e) => console.log(e)); Promise.reject("no");`),
  "arguments": { ...cjs(`console.log(process.argv.slice(2));`), args: ["7", "b"] },
  "ticks, promises and immediates": cjs(`setImmediate(console.log, "i"); Promise.resolve().then(() => console.log("p")); process.nextTick(console.log, "n"); queueMicrotask(() => console.log("m")); console.log("s");`),
  // Only after a read is this order fixed. At the start, it depends on how busy the machine is.
  "an immediate before a timer": cjs(`${CJS}rl.question("? ", () => { rl.close(); setTimeout(console.log, 1, "t"); setImmediate(console.log, "i"); Promise.resolve().then(() => console.log("p")); process.nextTick(console.log, "n"); });`, ["a"]),
  "an interval": cjs(`let n = 3; const t = setInterval(() => { console.log(n); if (--n === 0) clearInterval(t); }, 2); setTimeout(console.log, 1e6).unref(); clearTimeout(setTimeout(console.log, 1, "never"));`),
  "a question with a time limit": esm(`${ESM}const t = setTimeout(() => process.exit(9), 600_000); console.log(await rl.question("? ")); clearTimeout(t); rl.close();`, ["a"]),
  "sleeps": esm(`import { setTimeout as sleep } from "timers/promises"; import { promisify } from "util"; console.log(await sleep(2, "a")); await promisify(setTimeout)(2); for (let n = 0; n < 300; n++) await sleep(1); console.log("b");`),
  "formats": cjs(`class Card { rank = 1; } console.log("%s is %d%%", "a", 5, { a: [1, { b: new Map([[1, new Set("x")]]) }] }, new Card(), Card, -0, 1n, null, [, 1], Array(30).fill(7)); console.error("e");`),
  "groups and counts": cjs(`console.group("g"); console.log("a\\nb"); console.count(); console.count(); console.groupEnd(); console.assert(false, "no"); console.dir({ a: { b: { c: {} } } }, { depth: 0 }); console.log();`),
  "tables": cjs(`console.table([{ a: 1, b: "x" }, { a: 22 }, 3]); console.table({ r: [1, 2] }); console.table(new Map([["k", 1]])); console.table("s");`),
  "dates": cjs(`const before = Date.now(); class Day extends Date {} console.log(new Date(0), new Day() instanceof Date, Date.UTC(2000, 1), new Date() >= before, Math.random() < 1);`),
  "files": { ...cjs(`${FS}console.log(fs.readFileSync("in.txt", "utf8")); fs.mkdirSync("a/b", { recursive: true }); fs.writeFileSync("a/x", "1"); fs.appendFileSync("a/x", "2"); fs.renameSync("a/x", "a/y");
    console.log(fs.readdirSync("a"), fs.statSync("a/y").size, fs.existsSync("a/x"), String(fs.readFileSync(__dirname + "/a/y"))); try { fs.readFileSync("no"); } catch (e) { console.log(e.code, e.message); }`), data: { "in.txt": "data" } },
  "files, later": esm(`import fs from "fs"; import { readFile, writeFile } from "fs/promises"; await writeFile("n", "1"); console.log(await readFile("n", "utf8")); fs.readFile("no", (e) => console.log(e.code));`),
  "paths": esm(`import path from "path"; import { fileURLToPath } from "url"; import { EOL } from "os"; const me = fileURLToPath(import.meta.url); console.log(path.basename(me), me === process.argv[1], path.join("a", "..", "b.c"), path.extname("b.c"), [EOL]);`),
  "CommonJS modules": cjs(`const { twice } = require("./lib/a.cjs"); if (require.main === module) console.log(twice(require("./n.json").n));`, [], { "lib/a.cjs": `exports.twice = (n) => 2 * n; if (require.main === module) console.log("no");`, "n.json": `{ "n": 4 }` }),
  "ES modules": esm(`#!/usr/bin/env node\nimport { Card as Other } from "./a.mjs"; export class Card {} console.log(new Card(), new Other(), (await import("./a.mjs")).text); try { x = 1; } catch (e) { console.log(e.name); }`, [], { "a.mjs": "export class Card {} export const text = `a\n// b\n} finally {\n  c`;" }),
  "an emitter": cjs(`class Game extends require("events") {} new Game().on("won", console.log).emit("won", 1);`),
  "chalk": esm(`import { Chalk } from "chalk"; console.log(new Chalk({ level: 1 }).red.bold("a"));`),
};

import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { runThrough } from "../../core/run/run.js";
import { asRecorded, inputsOf, screenOf } from "../../core/transcript/transcript.js";
import { rps } from "../../index.js";
import { programTarget } from "../../judge/target.js";
import { RUNS, sampleText } from "../../samples.fixture.js";
import { pathsOf, played, samplesOf, seen, textOf } from "./answers.fixture.js";
import { recordAnswers } from "./record.js";

const ask = (io, prompt, options) => {
  io.write(prompt);
  return io.readLine(options);
};
const recorded = (program, texts, answers = [], budget = undefined) =>
  recordAnswers(
    programTarget(program, { timeout: 0.2 }),
    samplesOf(...texts),
    { listed: answers },
    undefined,
    budget,
  );
const inputsIn = async (bytes, start) =>
  (await pathsOf(played(bytes), start)).map((path) => inputsOf(path).map(String).join());

test("the game: every path is a real run, and each departure is followed to the end", async () => {
  const texts = RUNS.map(sampleText);
  const { bytes, summary, faults } = await recorded(rps, texts, ["x", ""]);
  expect(summary).toContain("at every prompt of the samples");
  expect(faults).toEqual([]);
  expect(bytes.length).toBeLessThan(50_000);
  const program = played(bytes);
  const paths = await pathsOf(program);
  expect(paths.length).toBeGreaterThan(200);
  for (const path of paths) {
    expect(seen(path)).toEqual(seen((await runThrough(rps, asRecorded(path))).transcript));
    expect(path.ending).toBe(0);
  }
  for (const { transcript } of samplesOf(...texts)) {
    const inputs = inputsOf(transcript);
    expect(seen((await runThrough(program, { inputs })).transcript)).toEqual(seen(transcript));
    for (const count of inputs.keys()) {
      const { answers } = await runThrough(program, { inputs: inputs.slice(0, count) });
      expect(answers).toEqual(expect.arrayContaining(["x", ""]));
    }
  }
});

async function order(io) {
  const name = await ask(io, "Name: ");
  let size = "";
  do size = await ask(io, `${name}, how many? `);
  while (size === "x");
  io.write(`${size} for ${name}\n`);
}
const ORDERS = [
  "Name: [[Ada]]\nAda, how many? [[2]]\n2 for Ada\n",
  "Name: [[Bo]]\nBo, how many? [[:eof]]null for Bo\n",
];

test("a prompt gets the answers of every sample there, the end of input too, and no others", async () => {
  const { bytes, summary } = await recorded(order, ORDERS);
  expect((await inputsIn(bytes)).sort()).toEqual(["Ada,2", "Ada,null", "Bo,2", "Bo,null"]);
  expect(summary).toContain("along 4 recorded runs");
  const run = await runThrough(played(bytes), { inputs: ["Ada", "3"] });
  expect(run.refused).toBe("3");
  expect(screenOf(run.transcript)).toBe("Name: Ada\nAda, how many? ");
});

test("fewest departures come first, within the budget of runs and of bytes", async () => {
  const budget = { runs: 100, deepRuns: 0, bytes: 10_000 };
  const shallow = await recorded(order, [ORDERS[0]], ["x"], budget);
  expect((await inputsIn(shallow.bytes)).sort()).toEqual(["Ada,2", "Ada,x,2", "x,2"]);
  const deep = await recorded(order, [ORDERS[0]], ["x"], { ...budget, deepRuns: 5 });
  expect(await inputsIn(deep.bytes)).toHaveLength(5);
  expect(deep.summary).toContain("along 5 recorded runs");
  const small = await recorded(order, [ORDERS[0]], ["x"], { runs: 1e6, deepRuns: 1e6, bytes: 900 });
  expect(textOf(small.bytes).length).toBeLessThan(1200);
});

test.each([
  ["boom", () => Promise.reject(new Error("boom"))],
  ["timed out", () => new Promise(() => {})],
  ["KeyError", (io) => io.tell({ uncaught: { message: "KeyError" } })],
  ["traceback", (io) => io.write('  File "secret.py", line 3\n')],
  ["traceback", (io) => io.write("\tat Secret.main(Secret.java:3)\n")],
])("a branch that fails is told to staff, and not published: %s", async (cause, fail) => {
  const program = async (io) => {
    if ((await ask(io, "Size: ")) !== "0") return io.write("ok\n");
    io.write("secret");
    await fail(io);
  };
  const { bytes, faults } = await recorded(program, ["Size: [[1]]\nok\n"], ["0", "2"]);
  expect(faults).toEqual([expect.stringMatching(`"Size:", after the input "0": .*${cause}`)]);
  expect(await inputsIn(bytes)).toEqual(["1", "2"]);
  expect(textOf(bytes)).not.toMatch(/secret/i);
});

test.each(["1", "0"])("a program that is random after %j stays a replay", async (random) => {
  const program = async (io) => io.write(`${(await ask(io, "? ")) === random && Math.random()}\n`);
  expect(await recorded(program, ["? [[1]]\n[[:any x]]\n"], ["0"])).toMatchObject({
    bytes: undefined,
    summary: expect.stringContaining("does not repeat itself"),
  });
});

test("each sample keeps its seed and arguments, its pauses and its password", async () => {
  const program = async (io) => {
    await io.sleep(2);
    const word = await ask(io, "Word: ", { hidden: true });
    io.write(`${io.argv[1]} ${io.seed()} ${word}\n`);
  };
  const starts = [1, 2].flatMap((seed) => ["a", "b"].map((word) => ({ seed, argv: `p ${word}` })));
  const texts = starts.map(
    ({ seed, argv }) => `[[:seed ${seed}]]\n[[:argv ${argv}]]\nWord: [[:hidden w]]\n[[:skip]]\n`,
  );
  const tree = played((await recorded(program, texts, ["x"])).bytes);
  for (const start of starts) {
    const [ours, real] = [tree, program].map((each) =>
      runThrough(each, { ...start, inputs: ["x"] }),
    );
    expect((await ours).transcript).toEqual((await real).transcript);
  }
  expect((await runThrough(tree, { argv: "p c" })).failure.message).toContain("not recorded");
});

test.each([
  [Buffer.from("<html>"), "not a file of recorded answers"],
  [gzipSync("null"), "not a file of recorded answers"],
  [gzipSync('{"version":2}'), "newer Sample Run"],
])("a file that cannot be played is refused: %#", async (bytes, message) => {
  expect((await runThrough(played(bytes), {})).failure.message).toContain(message);
});

test("an answer that does just what another does can be typed, but is not offered", async () => {
  const receipt = async (io) =>
    io.write((await ask(io, "Receipt (y/n)? ")) === "y" ? "Here\n" : "Bye\n");
  const { bytes } = await recorded(receipt, ["Receipt (y/n)? [[n]]\nBye\n"], ["-5", "y"]);
  expect((await runThrough(played(bytes), {})).offered).toEqual(["n", "y"]);
  expect((await runThrough(played(bytes), { inputs: ["-5"] })).transcript.output).toBe("Bye\n");
});

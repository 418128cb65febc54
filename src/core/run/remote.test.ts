// Both halves of a worker, joined in one thread.

import { expect, test, vi } from "vitest";
import { remoteProgram } from "./remote.js";
import { Run, runThrough } from "./run.js";
import { serveProgram } from "./worker-side.js";

function hosted(program, kind = "wasi") {
  const workers = [];
  const spawn = (listener) => {
    const later = (action) => (message) => setImmediate(() => worker.isDeaf || action(message));
    const worker = {
      postMessage: later(serveProgram(async () => program, later(listener))),
      terminate: () => (worker.isEnded = true),
    };
    workers.push(worker);
    return worker;
  };
  return { workers, spawn, program: remoteProgram({ kind }, spawn) };
}

async function greet(io) {
  io.write(`${io.argv.join("+")}: `);
  const name = await io.readLine();
  if (name === "crash") throw new Error("boom");
  await io.sleep(5);
  io.write(name, "stderr");
}

test("a worker that has ended its run, or waits, serves the next one", async () => {
  const { workers, program } = hosted(greet);
  await runThrough(program, { inputs: ["a", "unread"] });
  await runThrough(program, { inputs: [] });
  const { transcript } = await runThrough(program, { inputs: ["b"], argv: "./x 1" });
  expect(transcript).toMatchObject({ turns: [{ output: "./x+1: ", input: "b" }], output: "b" });
  expect(transcript.pauses).toEqual([{ at: 0, seconds: 5 }]);
  expect(workers).toHaveLength(1);
});

test("runs at the same time have a worker each", async () => {
  const { workers, program } = hosted(greet);
  const runs = await Promise.all(["a", "b"].map((name) => runThrough(program, { inputs: [name] })));
  expect([runs.map((run) => run.transcript.output), workers.length]).toEqual([["a", "b"], 2]);
});

test("stderr is still stderr on the other side", async () => {
  const run = await runThrough(hosted(greet).program, { inputs: ["a"], piped: true });
  expect([run.transcript.output, run.transcript.ending]).toEqual(["", 0]);
});

test.each([
  ["has failed", "wasi", ["crash"], false],
  ["holds an ES module's variables", "module", ["a"], false],
  ["is stuck", "wasi", [], true],
])("a worker that %s is ended", async (_, kind, inputs, isDeaf) => {
  const { workers, program } = hosted(greet, kind);
  const run = new Run(program, { inputs });
  await run.settled();
  workers[0].isDeaf = isDeaf;
  run.stop();
  expect((await runThrough(program, { inputs: ["b"] })).transcript.output).toBe("b");
  expect([workers[0].isEnded, workers.length]).toEqual([true, 2]);
});

test("another program of the language gets the same worker, and spare ones are ended", async () => {
  const { workers, spawn } = hosted(greet);
  const script = (language) => remoteProgram({ kind: "script", language }, spawn, 2);
  for (const language of ["a", "a", "b", "c"]) await runThrough(script(language), { inputs: [""] });
  await vi.waitUntil(() => workers[0].isEnded);
  expect(workers.map(({ isEnded }) => !!isEnded)).toEqual([true, false, false]);
});

test("the time limit leaves out the start of a worker", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const run = new Run(hosted(greet).program, { inputs: ["a"], timeout: 1 });
  await Promise.resolve();
  vi.advanceTimersByTime(5000);
  vi.useRealTimers();
  await run.settled();
  expect(run.transcript.ending).toBe(0);
});

test("a flood that changes between stdout and stderr comes in few messages", async () => {
  const messages = [];
  const receive = serveProgram(
    async () => async (io) => {
      for (let count = 0; count < 500_000; count++) io.write("x", count % 2 ? "stderr" : undefined);
    },
    (message) => messages.push(message[0]),
  );
  receive(["load", { kind: "wasi" }]);
  receive(["start", { inputs: [] }]);
  await vi.waitUntil(() => messages.at(-1) === "exit");
  expect(messages.length).toBeLessThan(51_000);
});

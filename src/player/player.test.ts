import { expect, test, vi } from "vitest";
import { plainText } from "../core/text/controls.js";
import { parseText } from "../core/transcript/text.js";
import { Player } from "./player.js";
import { stopsOf } from "./stops.js";

const SAMPLE = "A: [[1]]\nB: [[2]]\nSum: 3\n";

async function adder(io) {
  io.write("A: ");
  const first = await io.readLine();
  io.write("B: ");
  io.write(`Sum: ${Number(first) + Number(await io.readLine())}\n`);
}

function open(text, program, more = {}) {
  const transcript = text && parseText(text);
  const status = transcript
    ? { phase: "static", recording: { transcript }, stops: stopsOf(transcript), time: 0 }
    : { phase: "loading", stops: [0], time: 0 };
  return new Player({
    status,
    program,
    showsTyping: () => true,
    loadDivergence: () => import("./divergence.js"),
    onChange() {},
    ...more,
  });
}

function screenOf({ state: { screen } }) {
  return screen && plainText(screen.tape.text.slice(0, screen.end)) + screen.line.before;
}

async function type(player, text) {
  await player.dispatch({ type: "press", key: { text } });
  await player.dispatch({ type: "takeOver" });
}

test("a replay moves only while it plays, and pauses at its end", async () => {
  const player = open(SAMPLE);
  await player.dispatch({ type: "tick", seconds: 9 });
  expect([player.state.phase, screenOf(player)]).toEqual(["static", undefined]);
  await player.dispatch({ type: "play" });
  await player.dispatch({ type: "tick", seconds: 1 });
  expect([player.state.phase, screenOf(player)]).toEqual(["playing", "A: 1\nB: "]);
  await player.dispatch({ type: "tick", seconds: 9 });
  expect([player.state.phase, screenOf(player)]).toEqual(["paused", "A: 1\nB: 2\nSum: 3\n"]);
  await player.dispatch({ type: "toggle" });
  expect([player.state.phase, screenOf(player)]).toEqual(["playing", "A: "]);
});

test("steps go from prompt to prompt, and stop at the ends", async () => {
  const player = open(SAMPLE);
  const lines = [];
  for (const type of ["previous", "next", "next", "next", "previous"]) {
    await player.dispatch({ type });
    lines.push(screenOf(player).split("\n").length);
  }
  expect(lines).toEqual([1, 2, 4, 4, 2]);
});

test("typing takes over at the point shown, and reset brings the sample back", async () => {
  const player = open(SAMPLE, adder);
  await player.dispatch({ type: "seek", stop: 1 });
  await type(player, "5\n");
  expect(screenOf(player)).toBe("A: 1\nB: 5\nSum: 6\n");
  expect(player.state).toMatchObject({ phase: "ended", isAway: true, notice: { text: "" } });
  await player.dispatch({ type: "reset" });
  expect([screenOf(player), player.state.isAway]).toEqual(["A: ", false]);
});

test("a take-over says where the program differs from the sample", async () => {
  const player = open(SAMPLE.replace("B:", "C:"), adder);
  await player.dispatch({ type: "seek", stop: 1 });
  await player.dispatch({ type: "takeOver" });
  await expect.poll(() => player.state.notice.text).toMatch(/line 2: .*"C: ".*"B: "/);
});

test("a seek waits for a take-over to catch up", async () => {
  const player = open(SAMPLE, adder);
  const commands = [{ type: "seek", stop: 2 }, { type: "takeOver" }, { type: "seek", stop: 1 }];
  await Promise.all(commands.map((command) => player.dispatch(command)));
  expect([player.state.phase, screenOf(player)]).toEqual(["paused", "A: 1\nB: "]);
});

test("a run that is left is stopped, and restart starts the visitor's own afresh", async () => {
  const signals = [];
  const player = open(undefined, (io) => signals.push(io.signal) && adder(io));
  await type(player, "1\n");
  await player.dispatch({ type: "previous" });
  await player.dispatch({ type: "restart" });
  await type(player, "7");
  expect(screenOf(player)).toBe("A: 7");
  expect(signals.map((signal) => signal.aborted)).toEqual([true, false]);
  player.dispose();
  expect(signals[1].aborted).toBe(true);
});

test("without a program, typing does nothing and a take-over is refused", async () => {
  const player = open(SAMPLE);
  await player.dispatch({ type: "press", key: { text: "x" } });
  await expect(player.dispatch({ type: "takeOver" })).rejects.toThrow("no program");
  expect(player.state.phase).toBe("static");
});

test("a take-over accepts what holes leave open, and nothing else", async () => {
  const loadDivergence = vi.fn(() => import("./divergence.js"));
  const program = async (io) => io.write("Roll: 6\nx\ny\nDone\n");
  const reproduce = (text) => open(text, program, { loadDivergence }).reproduce();
  await reproduce("Roll: 6\nx\ny\nDone\n");
  expect(loadDivergence).not.toHaveBeenCalled();
  await expect(reproduce("Roll: [[:any 4]]\n[[:skip]]\nDone\n")).resolves.toMatchObject({
    inputs: [],
  });
  await expect(reproduce("Roll: [[:any 4]]\n[[:skip]]\nOver\n")).rejects.toThrow('"Over"');
});

test("a replay holds at each sleep, and before a screen is cleared", async () => {
  const output = "3\n2\n\x1b[H\x1b[2JGo\n\x1b[2JEnd\n";
  const pauses = [2, 4].map((at) => ({ at, seconds: 1 }));
  const transcript = { turns: [], output, pauses, ending: 0 };
  const status = { phase: "static", recording: { transcript }, stops: [3.5], time: 0 };
  const player = open(undefined, undefined, { status });
  const lastLines = [];
  for (const time of [0.9, 1.1, 2.1, 3.4, 3.5]) {
    await player.dispatch({ type: "setTime", time });
    lastLines.push(screenOf(player).split("\n").at(-2));
  }
  expect([lastLines, player.state.stops]).toEqual([["3", "2", "Go", "Go", "End"], [3.5]]);
});

test("a take-over skips the sleeps that were seen, and waits in later ones", async () => {
  vi.useFakeTimers();
  const program = async (io) => {
    for (const prompt of ["A: ", "B: ", "C: "]) {
      io.write(".");
      await io.sleep(60);
      io.write(prompt);
      await io.readLine();
    }
  };
  const player = open(".A: [[1]]\n.B: [[2]]\n", program);
  await player.dispatch({ type: "takeOver", stop: 1 });
  await player.dispatch({ type: "press", key: { text: "x\n" } });
  await vi.advanceTimersByTimeAsync(59_000);
  expect(screenOf(player)).toBe(".A: 1\n.B: x\n.");
  await vi.advanceTimersByTimeAsync(1000);
  expect(screenOf(player)).toBe(".A: 1\n.B: x\n.C: ");
  vi.useRealTimers();
});

test("a run keeps the sample's arguments until others are given", async () => {
  const player = open("[[:argv ./x a]]\na\n", async (io) => io.write(io.argv[1]));
  const screens = [];
  for (const command of [{ type: "takeOver" }, { type: "start", inputs: [], argv: "./x b" }]) {
    await player.dispatch(command);
    screens.push(screenOf(player));
  }
  await player.dispatch({ type: "restart" });
  await player.dispatch({ type: "takeOver" });
  expect([...screens, screenOf(player)]).toEqual(["$ ./x a\na", "$ ./x b\nb", "$ ./x b\nb"]);
});

test("an unpaced run never waits in a sleep", async () => {
  const program = async (io) => {
    for (;;) {
      await io.sleep(3600);
      io.write(`${await io.readLine()}!`);
    }
  };
  const player = open(undefined, program);
  await player.dispatch({ type: "start", inputs: [], isUnpaced: true });
  await type(player, "a\n");
  expect([screenOf(player), player.state.phase]).toEqual(["a\na!", "waiting"]);
});

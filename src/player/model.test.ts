// Random visitors, on a line that is slow or fails, against the Player's three rules.

import fc from "fast-check";
import { expect, test } from "vitest";
import { RunError } from "../core/run/failure.js";
import { plainText } from "../core/text/controls.js";
import { parseText } from "../core/transcript/text.js";
import { Player } from "./player.js";
import { stopsOf } from "./stops.js";

const SAMPLE = "[[:argv ./p a]]\n[[:seed 7]]\na0: [[s0]]\na1: [[s1]]\n7 a2: [[s2]]\na3: [[:wait]]";

/** Its prompts count the lines. It shows its seed at the third, and obeys "crash" and "hang". */
async function program(io) {
  for (let count = 0; ; count++) {
    io.write(`${count === 2 ? `${io.seed()} ` : ""}${io.argv[1] ?? ""}${count}: `);
    const line = await io.readLine();
    if (line === null) return 3;
    if (line.endsWith("crash")) throw new Error("boom");
    if (line.endsWith("hang")) await new Promise(() => {});
  }
}

/** Lets everything happen that waits for nothing. */
const flush = () => new Promise(setImmediate);

/** A Player whose program arrives, or fails to, when the test says so. */
function open(hasSample, isLoaded) {
  const transcript = parseText(SAMPLE);
  const downloads = [];
  const player = new Player({
    status: hasSample
      ? { phase: "static", recording: { transcript }, stops: stopsOf(transcript), time: 0 }
      : { phase: "loading", stops: [0], time: 0 },
    async program(io) {
      if (!isLoaded) await new Promise((resolve, reject) => downloads.push({ resolve, reject }));
      return program(io);
    },
    showsTyping: () => false,
    loadDivergence: () => import("./divergence.js"),
    onChange() {},
  });
  return {
    player,
    get isLoaded() {
      return isLoaded;
    },
    async send(command) {
      player.dispatch(command);
      await flush();
    },
    async finishDownload(succeeds) {
      isLoaded ||= succeeds;
      for (const { resolve, reject } of downloads.splice(0)) {
        if (succeeds) resolve();
        else reject(new RunError("start", "offline"));
      }
      await flush();
    },
  };
}

function shown({ state: { screen } }) {
  return screen ? plainText(screen.tape.text.slice(0, screen.end)) : undefined;
}
const draftOf = ({ state }) => state.screen?.line.before ?? "";
/** A typed line is "t", the number of the prompt that it was typed at, and a number of its own. */
const TYPED = /t\d+n\d+/g;
const typedIn = (player) => `${shown(player)}${draftOf(player)}`.match(TYPED) ?? [];

const anyStep = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom("line", "line", "line", "line", "crash", "hang") },
  { weight: 2, arbitrary: fc.constantFrom("arrives", "fails", "fails") },
  {
    weight: 5,
    arbitrary: fc
      .constantFrom(
        ...["previous", "previous", "next", "takeOver", "restart", "reset", "showText"],
        ...["resume", "rest", "toggle"],
      )
      .map((type) => ({ type })),
  },
  {
    weight: 2,
    arbitrary: fc.record({
      type: fc.constantFrom("takeOver", "takeOverSample", "seek"),
      stop: fc.nat(3),
    }),
  },
  fc.constantFrom(
    { type: "press", key: "interrupt" },
    { type: "press", key: "eof" },
    { type: "start", inputs: [], argv: "./p b" },
    { type: "tick", seconds: 0.7 },
  ),
);

/** Takes the steps, and gives the lines that were typed to a run which could take them. */
async function visit(page, steps) {
  const { player } = page;
  const typed = [];
  for (const [index, step] of steps.entries()) {
    if (typeof step === "object") await page.send(step);
    else if (step === "arrives" || step === "fails") await page.finishDownload(step === "arrives");
    else {
      await page.send({ type: "press", key: { text: "" } });
      const { recording, ending } = player.state;
      const waiting = draftOf(player);
      // After these a program reads no more, so a line has no prompt to go to.
      if ((ending && !ending.canRetry) || /crash|hang|\^D/.test(shown(player) + waiting)) continue;
      const prompt = recording.transcript.turns.length + waiting.split("↵").length - 1;
      const line = `t${prompt}n${index}`;
      await page.send({ type: "press", key: { text: line } });
      expect(draftOf(player), "the line being typed").toBe(waiting + line);
      await page.send({ type: "press", key: { text: `${step === "line" ? "" : step}\n` } });
      expect(typedIn(player), "the line that was entered").toContain(line);
      typed.push(line);
    }
    for (const [, prompt, meant] of shown(player)?.matchAll(/(\d+): t(\d+)n/g) ?? []) {
      expect(prompt, "the prompt that got a line").toBe(meant);
    }
  }
  return typed;
}

function holds(rule) {
  const steps = fc.array(anyStep, { maxLength: 20, size: "max" });
  const property = fc.asyncProperty(fc.boolean(), steps, async (hasSample, steps) => {
    const page = open(hasSample, false);
    await rule(page, await visit(page, steps), () => open(hasSample, true));
    page.player.dispose();
  });
  return fc.assert(property, { seed: 22, numRuns: 250 });
}

/** Goes back to every run that the Player keeps, and gives the screen of each. */
async function everyRun(page) {
  const screens = [];
  for (let round = page.player.place.left.length + 2; round > 0; round--) {
    if (page.player.state.isOwn) await page.send({ type: "seek", stop: Infinity });
    if (page.player.state.isOwn) await page.send({ type: "takeOver" });
    if (page.player.state.isOwn) screens.push(shown(page.player));
    await page.send({ type: "resume" });
  }
  return screens;
}

test("what is typed shows, goes to its prompt, and can always be gone back to", () =>
  holds(async (page, typed) => {
    await page.finishDownload(true);
    const found = (await everyRun(page)).join("\n").match(TYPED) ?? [];
    expect(typed.filter((line) => !found.includes(line))).toEqual([]);
  }));

/** The screen and its ending, and then where the run goes from there, which shows its seed. */
async function presentAndFuture(page) {
  await page.send({ type: "takeOver" });
  const present = [shown(page.player), page.player.state.ending?.text];
  await page.send({ type: "press", key: { text: "x\nx\nx\n" } });
  return [...present, shown(page.player)];
}

/** Lets the program arrive, and tries again where its download had failed or was stopped. */
async function recover(page) {
  await page.finishDownload(true);
  if (page.player.state.ending?.canRetry) await page.send({ type: "takeOver" });
}

test("a link opens what was on screen, with its seed, arguments and ending", () =>
  holds(async (page, _, openAnother) => {
    await recover(page);
    if (!page.player.state.recording) return;
    const { seen: _seen, ...run } = JSON.parse(JSON.stringify(await page.player.reproduce()));
    const other = openAnother();
    await other.send({ type: "restore", place: { run } });
    expect(await presentAndFuture(other)).toEqual(await presentAndFuture(page));
  }));

test("so does a reload, also a second one before the first has loaded, with every way back", () =>
  holds(async (page, _, openAnother) => {
    await recover(page);
    if (!page.player.state.recording) return;
    const placeOf = ({ player }) => JSON.parse(JSON.stringify(player.place));
    const [hasty, other] = [openAnother(), openAnother()];
    hasty.player.dispatch({ type: "restore", place: placeOf(page) });
    await other.send({ type: "restore", place: placeOf(hasty) });
    expect(typedIn(other.player)).toEqual(typedIn(page.player));
    expect(await presentAndFuture(other)).toEqual(await presentAndFuture(page));
    expect(new Set(await everyRun(other))).toEqual(new Set(await everyRun(page)));
  }));

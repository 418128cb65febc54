import { closeSync, openSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { folder, put } from "../../cli/cli.fixture.js";
import { startOnTerminal } from "./on-terminal.js";

// The system gives a closed descriptor's number to the next file or pipe that is opened.
test.runIf(process.platform === "linux")("a closed terminal is not read again", async () => {
  const other = `${folder}/${put("other.txt", "other")}`;
  let output = "";
  const child = await startOnTerminal({
    // The process that is left holds the terminal, so that is closed by a timer.
    command: ["sh", "-c", "setsid sleep 1 & sleep 0.1; printf own"],
    env: process.env,
    onOutput: (bytes) => (output += bytes),
    onStderr() {},
  });
  while (child.isRunning()) {
    const opening = nextTurn().then(() => Array.from({ length: 16 }, () => openSync(other, "r")));
    await child.drain();
    for (const descriptor of await opening) closeSync(descriptor);
  }
  expect([await child.exit, output]).toEqual([0, "own"]);
});

// C++ programs through `build` and `--program`, beside g++.

import { beforeAll, describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { cli, folder, launch, put } from "../../cli/cli.fixture.js";
import { buildModule, buildNative, nativeTranscript, PROGRAMS } from "./programs.fixture.js";

const COMPILE_MS = 180_000;

for (const name of ["streams", "exceptions"]) {
  describe.runIf(tool("cpp"))(name, () => {
    const module = `${name}.wasm`;
    beforeAll(
      () => Promise.all([buildModule(name, folder), buildNative(name, folder)]),
      COMPILE_MS,
    );

    test("prints what g++'s build prints, also when each line is typed at its prompt", async () => {
      const transcript = put(`${name}.txt`, nativeTranscript(name, "", folder));
      expect((await cli(["check", transcript, "--program", module])).stdout).toMatch(/^ok/);

      const { inputs, prompts } = PROGRAMS[name].runs[""];
      const { child, texts, done } = launch(["play", module]);
      for (const [index, input] of inputs.entries()) {
        const asked = () => texts.stdout.match(new RegExp(prompts.join("|"), "g"))?.length;
        await expect.poll(asked).toBe(index + 1);
        child.stdin.write(`${input}\n`);
      }
      const expected = await cli(["convert", transcript, "--to", "stdout"]);
      expect((await done).stdout).toBe(expected.stdout);
    });

    if (name !== "exceptions") return;

    test.each([
      ["uncaught", "an exception was thrown and not caught"],
      ["recursion", "stack overflow"],
      ["leak", "out of memory"],
    ])("%s ends with its cause", async (part, cause) => {
      const { code, stderr } = await cli(["play", module, "--argv", `./a ${part}`]);
      expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
    });
  });
}

test("C++17 that C++20 refuses is built all the same", { timeout: COMPILE_MS }, async () => {
  const source = `#include <numbers>
    #include <stdio.h>
    using namespace std;
    int numbers[] = {7};
    int main() { printf("%d", numbers[0]); }`;
  expect((await cli(["play", put("old.cpp", source)])).stdout).toBe("7");
});

import { existsSync, readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, folder, read } from "./cli.fixture.js";

test("site adds Python and the compiler, each with its licence, only when asked", async () => {
  await cli(["site", "large", "--python"]);
  expect(existsSync(`${folder}/large/sample-run-compiler`)).toBe(false);
  expect(read("large/sample-run-python/LICENSE.txt")).toMatch(
    /Mozilla Public License Version 2.*PYTHON SOFTWARE FOUNDATION/s,
  );

  await cli(["site", "larger", "--compiler"]);
  expect(existsSync(`${folder}/larger/sample-run-python`)).toBe(false);
  expect(read("larger/sample-run-compiler/LICENSE.txt")).toContain("LLVM Exceptions");
  const from = "node_modules/@yowasp/clang/gen";
  for (const name of readdirSync(from)) {
    const { size } = statSync(`${folder}/larger/sample-run-compiler/${name}`);
    expect(size).toBe(statSync(`${from}/${name}`).size);
  }
});

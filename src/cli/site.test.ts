import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { cli, folder, put, read } from "./cli.fixture.js";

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
    const path = `${folder}/larger/sample-run-compiler/${name}`;
    const bytes = existsSync(path)
      ? readFileSync(path)
      : gunzipSync(readFileSync(`${path}.gzipped`));
    expect(bytes.equals(readFileSync(`${from}/${name}`)), name).toBe(true);
  }

  await cli(["site", "larger", "--compiler", "--python"]);
  expect(existsSync(`${folder}/larger/sample-run-compiler/llvm.core.wasm`)).toBe(false);
  const sizes = readdirSync(`${folder}/larger`, { recursive: true }).map(
    (path) => statSync(`${folder}/larger/${path}`).size,
  );
  expect(Math.max(...sizes)).toBeLessThan(25 * 2 ** 20);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(50e6);
});

test("a page that was edited is neither replaced nor removed, and one that was not is", async () => {
  await cli(["site", "edited"]);
  const text = read("edited/index.html").replace("</body>", "<p>Notes</p></body>");
  put("edited/index.html", text);
  put("edited/embed.html", read("edited/embed.html").replaceAll("\n", "\r\n"));
  expect((await cli(["site", "edited"])).stderr).toMatch(/^[^\n]*index.html has been edited.*\n$/);
  await cli(["site", "edited", "--no-game"]);
  expect(read("edited/index.html")).toBe(text);
});

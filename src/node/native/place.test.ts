import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { check } from "../../check/check.js";
import { cli, folder, isAlive, put, read } from "../../cli/cli.fixture.js";
import { placeRun } from "./place.js";

for (const name of ["data", "data/words", "classes", "game"]) mkdirSync(`${folder}/${name}`);
for (const name of ["save.txt", "game.py", "app.jar", "data/in.txt", "data/own.py"])
  put(name, "mine");
const files = `${folder}/data`;
const checked = async (text, script, options) =>
  (
    await check([`${folder}/${put("t.txt", text)}`], {
      command: ["sh", "-c", script],
      cwd: folder,
      ...options,
    })
  )[0];

test.each([
  ["python3 game.py save.txt", "python3 HERE/game.py save.txt"],
  ["python3 -X utf8 game.py", "python3 -X utf8 HERE/game.py"],
  ["timeout 5 uv run game.py save.txt", "timeout 5 uv run HERE/game.py save.txt"],
  ["python3 -m game save.txt", "python3 -m game save.txt"],
  ["python3 data/own.py", "python3 ./own.py"],
  ["java Main save.txt", "java Main save.txt"],
  ["java -cp classes Main save.txt", "java -cp HERE/classes Main save.txt"],
  ["java -jar app.jar save.txt", "java -jar HERE/app.jar save.txt"],
  ["perl -pi -e s/a/b/ save.txt", "perl -pi -e s/a/b/ save.txt"],
  ["./a.out save.txt HERE/data/in.txt", "HERE/a.out save.txt ./in.txt"],
  ["python3 -mgame save.txt", "python3 -mgame save.txt"],
  ["python3 - save.txt", "python3 - save.txt"],
  ["timeout 5 env A=b/c ./game.py save.txt", "timeout 5 env A=b/c HERE/game.py save.txt"],
  ["timeout 5 tee ./save.txt", "timeout 5 tee COPY/save.txt"],
  ["tee data/in.txt", "tee ./in.txt"],
  ["tee save.txt", "tee COPY/save.txt"],
])("with --files, `%s` runs as `%s`", (given, wanted) => {
  const life = new AbortController();
  const words = given.split(" ").map((word) => word.replace("HERE", folder));
  const { command } = placeRun(words, files, folder, life.signal);
  life.abort();
  const shown = command.map((word) => word.replace(folder, "HERE").replace(/.*named-\w+/, "COPY"));
  expect(shown.join(" ")).toBe(wanted);
});

test("no run writes through a link, and a folder that is read-only does no harm", async () => {
  symlinkSync(`../${put("master.txt", "milk\n")}`, `${files}/list.txt`);
  chmodSync(`${files}/words`, 0o555);
  const script = "cat list.txt; echo eggs >> list.txt; mkdir -p a/b; chmod 0 a";
  expect((await checked("milk\n", script, { files })).status).toBe("passed");
  expect(read("master.txt")).toBe("milk\n");
});

test("a link to the folder above is refused by name", async () => {
  mkdirSync(`${folder}/loop`);
  symlinkSync(".", `${folder}/loop/again`);
  const { message } = await checked("hi\n", "true", { files: `${folder}/loop` });
  expect(message).toContain("loop/again: this folder would hold itself");
});

test.runIf(process.platform === "linux").each([
  ["in a group of its own", "timeout 30 CHILD; :", {}],
  ["on a terminal", "timeout 30 CHILD; :", { tty: true }],
  ["in a session of its own", "setsid CHILD & wait", {}],
  ["after its parent has gone", "timeout 30 CHILD & until [ -s pid ]; do sleep 0.01; done", {}],
])("a child %s ends with the run", async (_, script, options) => {
  put("pid", "");
  const child = "sh -c 'echo $$ > pid; exec sleep 30'";
  await checked("hi\n", script.split("CHILD").join(child), { timeout: 1, ...options });
  expect(read("pid")).toMatch(/\d/);
  await expect.poll(() => isAlive(read("pid").trim())).toBe(false);
});

test("each check takes process.env as it is then", async () => {
  for (const word of ["one", "two"]) {
    vi.stubEnv("WORD", word);
    expect((await checked(`${word}\n`, "echo $WORD")).status).toBe("passed");
  }
});

test("build neither packs its own output nor writes over a source", async () => {
  symlinkSync(put("a.c", "int main() {}"), `${folder}/link.wasm`);
  expect((await cli(["build", "a.c", "-o", "link.wasm"])).stderr).toContain("is a link to");
  const inside = await cli(["build", "a.c", "--files", "game", "-o", "game/a.wasm"]);
  expect(inside.stderr).toContain("is inside --files");
  expect(read("a.c")).toBe("int main() {}");
});

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { examplesIn, followPage, linkedProject, shell } from "../../scripts/manual.mjs";
import { folder } from "./cli.fixture.js";

test.each(["README.md", "docs/cpp.md", "docs/python.md", "docs/embedding.md"])(
  "the commands of %s",
  { timeout: 240_000 },
  (page) => {
    followPage(page, linkedProject(join(folder, page)));
  },
);

test("the commands of docs/students.md", () => {
  const project = linkedProject(join(folder, "students"));
  const write = (name, text) => writeFileSync(join(project.cwd, name), text, { mode: 0o755 });
  write("a.out", '#!/bin/sh\nprintf "Name: "; read name; echo "Hi, $name"\n');
  write("inputs.txt", "Ada\n");
  write("run.txt", "Name: [[Ada]]\nHi, Ada\n");
  for (const example of examplesIn("docs/students.md", "sh")) shell(example, project);
  shell("npx sample-run check run.txt --output output.txt", project);
  expect(readdirSync(join(project.cwd, "public/run"))).toEqual(
    expect.arrayContaining(["compare.html", "sample-run-compiler", "sample-run-python"]),
  );
});

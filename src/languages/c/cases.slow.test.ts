// First-year C and C++, beside the real gcc and g++: each case is equal, or says why it may not be.

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { tool } from "../../../scripts/tools.mjs";
import { folder } from "../../cli/cli.fixture.js";
import { buildProject, gatherProject } from "../../node/build.js";
import { buildNatively, casesIn, pathOf, runnerOf } from "./cases.fixture.js";

const FILES = ["cases.c", "cases.cpp"];

describe.runIf(tool("cpp")).each(FILES)("%s", (file) => {
  let onLinux: ReturnType<typeof buildNatively>;
  beforeAll(() => {
    onLinux = buildNatively(file, folder);
  }, 180_000);

  describe.each([true, false])("traced: %s", (isTraced) => {
    let here: Awaited<ReturnType<typeof runnerOf>>;
    beforeAll(async () => {
      const { language, project } = await gatherProject([pathOf(file)]);
      const built = await buildProject(language, { ...project, isTraced }, () => {});
      expect(built.messages).toBeUndefined();
      here = await runnerOf(built);
    }, 300_000);

    const cases = casesIn(file).filter(({ needsTrace }) => isTraced || !needsTrace);
    const those = (kind) => cases.filter((each) => each.kind === kind);

    test.each(those("equal"))("$name is equal", async (each) => {
      expect(await here(each)).toEqual({ ...onLinux(each), doubts: [] });
    });

    test.each(those("unsure"))("$name is unsure", async (each) => {
      expect((await here(each)).doubts.join("\n")).toContain(each.words);
    });

    test.each(those("fails"))("$name fails", async (each) => {
      const { failure, stdout, stderr, ending } = await here(each);
      expect(failure?.message).toContain(each.words);
      expect(failure.source).toEqual(
        isTraced ? { file: pathOf(file), line: each.line } : undefined,
      );
      // Only a traced build stops at a mistake that Linux lets pass.
      if (each.needsTrace) return;
      const expected = onLinux(each);
      expect({ stdout, ending }).toEqual({ stdout: expected.stdout, ending: expected.ending });
      if (each.words.includes("not caught")) expect(stderr).toBe(expected.stderr);
    });
  });
});

test("the manual has the counts", () => {
  const cases = FILES.flatMap(casesIn);
  const count = (wanted) => cases.filter(wanted).length;
  const unsure = count(({ kind }) => kind === "unsure");
  const stopped = count(({ kind, needsTrace }) => kind === "fails" && needsTrace);
  expect(readFileSync("docs/cpp.md", "utf8").replaceAll("\n", " ")).toContain(
    `Of ${cases.length} cases, ${cases.length - unsure - stopped} are equal, ${unsure} are unsure with their reason, and ${stopped} are`,
  );
});

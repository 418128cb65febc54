import { join } from "node:path";
import { test } from "vitest";
import { followPage, linkedProject } from "../../scripts/manual.mjs";
import { folder } from "./cli.fixture.js";

test.each(["README.md", "docs/cpp.md", "docs/python.md"])(
  "the commands of %s",
  { timeout: 240_000 },
  (page) => {
    followPage(page, linkedProject(join(folder, page)));
  },
);
